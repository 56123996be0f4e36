import { Controller, Get, Param, Post } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import { StorePath } from '@sanad/http';
import { type Erasure, StoreEraser } from './store-eraser';

/** For the gateway, which asks every service. */
@ApiExcludeController()
@Controller('internal/stores/:store/erasure')
export class StoreEraserController {
  constructor(private readonly eraser: StoreEraser) {}

  @Get()
  async read(@Param() { store }: StorePath): Promise<{ erasure: Erasure | null }> {
    return { erasure: await this.eraser.read(store) };
  }

  @Post()
  async erase(@Param() { store }: StorePath): Promise<object> {
    await this.eraser.erase(store);
    return {};
  }

  @Post('lift')
  async lift(@Param() { store }: StorePath): Promise<object> {
    await this.eraser.lift(store);
    return {};
  }
}
