import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { CloudEvent, PublicEvent } from '@sanad/contracts';
import {
  badCursor,
  fromCursor,
  type Page,
  PageQuery,
  Problem,
  RequirePermission,
  StorePath,
  toCursor,
} from '@sanad/http';
import { Outbox } from '@sanad/messaging';
import { DataSource, MoreThan } from 'typeorm';
import { FEED_DAYS } from '../housekeeping.store';
import { FeedDecoder } from './feed-decoder';
import { Feed, FeedEvent } from './feed.entities';
import { positionSinceRestore } from './feed.store';

@ApiTags('events')
@Controller('v1/stores/:store/events')
export class FeedController {
  constructor(
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    private readonly decoder: FeedDecoder,
  ) {}

  @ApiOperation({
    summary: "Read a store's public events as CloudEvents, oldest first",
    description: `\`next_cursor\` is never null: keep it, and ask again later. Empty \`data\` means that you have caught up. Events are kept ${FEED_DAYS} days, and a cursor that has fallen behind that gets 410.`,
  })
  @RequirePermission('events.read')
  @Get()
  async read(
    @Param() { store }: StorePath,
    @Query() { cursor, limit }: PageQuery,
  ): Promise<Page<CloudEvent<PublicEvent>>> {
    const [cursorStore = store, place, cursorEpoch = 1] =
      fromCursor(cursor, /^\S+ \d{1,15}( \d{1,10})?$/)?.split(' ') ?? [];
    const { manager } = this.database;
    const { epoch } = this.outbox.restores;
    const given = { position: Number(place ?? 0), epoch: Number(cursorEpoch) };
    const after = given.epoch < epoch ? await positionSinceRestore(manager, store, given) : given.position;
    // Read before the events, so that an append in between cannot look like an expiry.
    const last = Number((await manager.findOneBy(Feed, { store_id: store }))?.last_position ?? 0);
    if (cursorStore !== store || after > last) throw badCursor();

    const rows = await manager.find(FeedEvent, {
      where: { store_id: store, position: MoreThan(String(after)) },
      order: { position: 'ASC' },
      take: limit,
    });
    const end = Number(rows.at(-1)?.position ?? last);
    if (place !== undefined && end - after > rows.length) {
      const detail = `Events after this cursor were removed after ${FEED_DAYS} days. Read the orders again, then start with no cursor`;
      throw new Problem(410, 'cursor_expired', detail);
    }
    const events = await Promise.all(rows.map((row) => this.decoder.decode(row)));
    return {
      data: events.filter((event) => event !== null),
      next_cursor: toCursor(`${store} ${end} ${epoch}`),
    };
  }
}
