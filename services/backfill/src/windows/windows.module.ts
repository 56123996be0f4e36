import { Module } from '@nestjs/common';
import { CommonModule } from '../common/common.module';
import { ListedOrders } from './listed-orders';
import { Passes } from './passes';
import { WindowProof } from './window-proof';
import { WindowReader } from './window-reader';

@Module({
  imports: [CommonModule],
  providers: [Passes, ListedOrders, WindowReader, WindowProof],
  exports: [CommonModule, Passes, ListedOrders, WindowReader, WindowProof],
})
export class WindowsModule {}
