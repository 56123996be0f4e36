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
import { DataSource } from 'typeorm';
import { RELOCATION_HOLD } from '../ledger/balance';
import { Pusher } from './pusher';
import type { Push } from './stock-push';

function viewOf({
  id,
  subject,
  intent,
  evidence,
  state,
  detail,
  requested_by,
  created_at,
  sent_at,
}: Push): object {
  const changes = intent.map((change, at) => ({
    ...change,
    baseline: evidence?.[at]?.baseline ?? null,
    seen_at: evidence?.[at]?.seen_at ?? null,
  }));
  return { id, location: subject, state, detail, requested_by, created_at, sent_at, changes };
}

@ApiTags('stock')
@Controller()
export class PushesController {
  constructor(
    private readonly database: DataSource,
    private readonly pusher: Pusher,
  ) {}

  @ApiOperation({ summary: 'List the pushes to Salla with their evidence, newest first' })
  @RequirePermission('read')
  @Get('v1/stores/:store/stock/pushes')
  async list(@Param() { store }: StorePath, @Query() { cursor, limit }: PageQuery): Promise<Page<object>> {
    const pushes = await this.pusher.writes.select(
      this.database.manager,
      store,
      `AND ($3::uuid IS NULL OR id < $3) ORDER BY id DESC LIMIT ${limit + 1}`,
      fromCursor(cursor, UUID),
    );
    return toPage(pushes, limit, ({ id }) => id, viewOf);
  }

  /** For the stores service, which previews the switch. The gateway does not route here. */
  @ApiExcludeEndpoint()
  @Get('internal/stores/:store/push-preview')
  async preview(@Param() { store }: StorePath): Promise<Translations[]> {
    const [{ known, differing, moved }] = await this.database.query<[Record<string, string>]>(
      `SELECT count(*) AS known, count(*) FILTER (WHERE difference + unexplained <> 0) AS differing,
         count(*) FILTER (WHERE moved_at > now() - interval '1 day' AND EXISTS (
           SELECT FROM movements WHERE (store_id, item, location) = (balances.store_id, balances.item, balances.location)
             AND NOT salla_applies AND reason <> '${RELOCATION_HOLD}' AND recorded_at > now() - interval '1 day'
         )) AS moved
       FROM balances WHERE store_id = $1 AND salla_quantity IS NOT NULL`,
      [store],
    );
    return [
      {
        en: `From now on, what the ledger changes would be pushed to Salla. Balances that Salla counts: ${String(known)}`,
        ar: `سيُرسل إلى سلة كل تغيير في السجل من الآن. الأرصدة التي تحصيها سلة: ${String(known)}`,
      },
      {
        en: `Balances with changes in the last day that would have been pushed: ${String(moved)}`,
        ar: `الأرصدة التي تغيّرت في آخر يوم وكانت ستُرسل: ${String(moved)}`,
      },
      {
        en: `Balances that differ from Salla's now, and would stay so until a person pushes or anchors them: ${String(differing)}`,
        ar: `الأرصدة التي تخالف سلة الآن، وستبقى كذلك حتى يحسمها موظف: ${String(differing)}`,
      },
    ];
  }
}
