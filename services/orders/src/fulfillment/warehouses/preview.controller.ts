import { Controller, Get, Param } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import { StorePath, type Translations } from '@sanad/http';
import { DataSource } from 'typeorm';
import { FULFILLMENT_POLICY } from '../handling/fulfillment-policy';
import { countUnreleased } from './warehouses.store';

/** What turning the fulfillment switch on would do, for the stores service's preview. */
@ApiExcludeController()
@Controller('internal/stores/:store/fulfillment-preview')
export class FulfillmentPreviewController {
  constructor(private readonly database: DataSource) {}

  @Get()
  async preview(@Param() { store }: StorePath): Promise<Translations[]> {
    const { confirm_cod } = await FULFILLMENT_POLICY.read(this.database.manager, store);
    const { open, queued } = await countUnreleased(this.database.manager, store);
    const effects = [
      {
        en: `Each order placed from now on would go to its warehouse once it is paid, or ${confirm_cod ? 'confirmed' : 'at once'} if it is paid at the door`,
        ar: `سيُرسل كل طلب جديد إلى مستودعه بعد دفعه، أو ${confirm_cod ? 'بعد تأكيده' : 'فورًا'} إن كان الدفع عند الاستلام`,
      },
      {
        en: `Open orders that would stay as they are, unless a person chooses them: ${open}`,
        ar: `الطلبات المفتوحة التي ستبقى كما هي ما لم يرسلها موظف: ${open}`,
      },
    ];
    if (queued > 0)
      effects.push({
        en: `Fulfillment orders that were queued earlier, and would now be sent: ${queued}`,
        ar: `أوامر التجهيز المنتظرة التي ستُرسل الآن: ${queued}`,
      });
    return effects;
  }
}
