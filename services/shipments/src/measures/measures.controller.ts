import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiExcludeEndpoint, ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Instant } from '@sanad/contracts';
import { IsText, OptionalField, Problem, RequirePermission, StorePath, type Translations } from '@sanad/http';
import { DAY_MS, parseInstant, parseRangeEnd } from '@sanad/time';
import { DataSource } from 'typeorm';
import { StoreCopies } from '../stores/store-copies';
import { countPickups, type Handoff, handoffsBetween, measure, type Measures } from './measures.store';

class Period {
  @OptionalField(IsText("A time, or the store's day. 30 days ago by default", 40)) from?: string;
  @OptionalField(IsText('The same, included. Now by default', 40)) to?: string;
}

function readable(field: string, instant: Instant | null): Instant {
  if (instant !== null) return instant;
  throw Problem.of('time_unreadable', { field });
}

@ApiTags('shipments')
@Controller()
export class MeasuresController {
  constructor(
    private readonly database: DataSource,
    private readonly copies: StoreCopies,
  ) {}

  @ApiOperation({ summary: 'How pickups stand, over the shipments of the last 30 days' })
  @RequirePermission('read')
  @Get('v1/stores/:store/shipping/measures')
  async measures(@Param() { store }: StorePath): Promise<Measures | undefined> {
    await this.copies.get(store);
    return (await measure(this.database.manager, store))[0];
  }

  @ApiOperation({
    summary: 'The time from ready to picked up, by carrier and branch, for the pickups of a period',
  })
  @RequirePermission('read')
  @Get('v1/stores/:store/shipping/handoffs')
  async handoffs(@Param() { store }: StorePath, @Query() { from, to }: Period): Promise<{ data: Handoff[] }> {
    const { timezone } = await this.copies.get(store);
    const start =
      from === undefined
        ? new Date(Date.now() - 30 * DAY_MS)
        : readable('from', parseInstant(from, timezone));
    const end = to === undefined ? 'infinity' : readable('to', parseRangeEnd(to, timezone));
    return { data: await handoffsBetween(this.database.manager, store, start, end) };
  }

  /** For the stores service, which previews the switch. The gateway does not route here. */
  @ApiExcludeEndpoint()
  @Get('internal/stores/:store/pickup-preview')
  async preview(@Param() { store }: StorePath): Promise<Translations[]> {
    const { known, recent } = await countPickups(this.database.manager, store);
    return [
      {
        en: "Each pickup and delivery time that is accepted from now on would be sent to Salla, however old its order. That call may also move the order's status",
        ar: 'سيُرسل إلى سلة كل وقت استلام أو توصيل يُعتمد من الآن، مهما قدُم طلبه. وقد يغيّر ذلك حالة الطلب أيضًا',
      },
      {
        en: `Pickups in the last day, which would have been sent: ${recent}`,
        ar: `الاستلامات في آخر يوم، وكانت ستُرسل: ${recent}`,
      },
      {
        en: `Pickups that are known already, and would not be sent unless they change: ${known}`,
        ar: `الاستلامات المعروفة من قبل، ولن تُرسل ما لم تتغير: ${known}`,
      },
    ];
  }
}
