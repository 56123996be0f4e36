import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiExcludeEndpoint, ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  fromCursor,
  type Page,
  PageQuery,
  RequirePermission,
  StorePath,
  toPage,
  type Translations,
  UUID,
} from '@sanad/http';
import { StockService } from '../stock/stock.service';
import { Pusher } from './pusher';
import { countPushPreview, listPushes } from './pushes.store';
import type { Push } from './stock-push';

function viewOf(push: Push) {
  const { id, subject, intent, evidence, state, detail, requested_by, created_at, sent_at } = push;
  const changes = intent.map((change, at) => ({
    ...change,
    baseline: evidence?.[at]?.baseline ?? null,
    seen_at: evidence?.[at]?.seen_at ?? null,
  }));
  return { id, location: subject, state, detail, requested_by, created_at, sent_at, changes };
}

type PushView = ReturnType<typeof viewOf>;

@ApiTags('stock')
@Controller()
export class PushesController {
  constructor(
    private readonly stock: StockService,
    private readonly pusher: Pusher,
  ) {}

  @ApiOperation({ summary: 'List the pushes to Salla with their evidence, newest first' })
  @RequirePermission('read')
  @Get('v1/stores/:store/stock/pushes')
  async list(@Param() { store }: StorePath, @Query() { cursor, limit }: PageQuery): Promise<Page<PushView>> {
    const pushes = await listPushes(
      this.stock.scope(store),
      this.pusher.writes,
      fromCursor(cursor, UUID),
      limit + 1,
    );
    return toPage(pushes, limit, ({ id }) => id, viewOf);
  }

  /** For the stores service, which previews the switch. The gateway does not route here. */
  @ApiExcludeEndpoint()
  @Get('internal/stores/:store/push-preview')
  async preview(@Param() { store }: StorePath): Promise<Translations[]> {
    const { known, differing, moved } = await countPushPreview(this.stock.scope(store));
    return [
      {
        en: `From now on, what the ledger changes would be pushed to Salla. Balances that Salla counts: ${known}`,
        ar: `سيُرسل إلى سلة كل تغيير في السجل من الآن. الأرصدة التي تحصيها سلة: ${known}`,
      },
      {
        en: `Balances with changes in the last day that would have been pushed: ${moved}`,
        ar: `الأرصدة التي تغيّرت في آخر يوم وكانت ستُرسل: ${moved}`,
      },
      {
        en: `Balances that differ from Salla's now, and would stay so until a person pushes or anchors them: ${differing}`,
        ar: `الأرصدة التي تخالف سلة الآن، وستبقى كذلك حتى يحسمها موظف: ${differing}`,
      },
    ];
  }
}
