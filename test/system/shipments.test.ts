import { CATALOGUE, COURIERS, MAIN_BRANCH, Random, SCOPES } from '@sanad/salla-simulator';
import { SHIPMENTS_FORMAT_2 } from '@sanad/shipments';
import { writeTable } from '@sanad/tabular';
import { eventually, sized } from '@sanad/testing';
import { createHash, createHmac } from 'node:crypto';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { World } from '../support/salla';
import { everythingPrinted, scratchFolder, send } from '../support/sanad';
import { CARRIER_SECRET, hoursAgo, inRiyadh, QUICK, Shipper } from '../support/shipping';

let world;
beforeAll(async () => (world = await World.start({ env: QUICK })));

const SMSA = { preset: 'smsa', timezone: 'Asia/Riyadh' };
const CUSTOMER = 'A Private Person';

const smsaCall = ({ number }, ...scans) => [
  {
    AWB: number,
    RecipientName: CUSTOMER,
    Scans: scans.map(([ScanType, time]) => ({
      ScanType,
      ScanDateTime: typeof time === 'number' ? inRiyadh(hoursAgo(time)) : time,
    })),
  },
];

function fileWith(name, text) {
  const file = join(scratchFolder(), name);
  writeFileSync(file, text);
  return file;
}

describe('a pickup on its way to Salla', () => {
  it.concurrent('goes once with the status and number just read, and so does its delivery', async () => {
    const shop = await Shipper.open(world);
    const parcel = await shop.parcel();
    // No webhook reports this.
    Object.assign(parcel, { status: 'in_transit', number: 'REISSUED' });
    for (const source of ['carrier', 'carrier', 'warehouse']) await shop.observe(parcel, source, 5);
    await shop.syncs(parcel, 'observed_succeeded', {
      attempts: 1,
      read_back: { shows: inRiyadh(hoursAgo(5)) },
    });
    await shop.observe(parcel, 'driver', 1, { type: 'delivered' });
    await shop.reaches(parcel, {
      status: 'delivered',
      conflicts: [],
      delivery_sync: { state: 'observed_succeeded' },
    });
    expect(shop.updates(parcel)).toEqual([
      { shipment_number: 'REISSUED', status: 'in_transit', actual_picked_up_at: inRiyadh(hoursAgo(5)) },
      { shipment_number: 'REISSUED', status: 'in_transit', actual_delivered_at: inRiyadh(hoursAgo(1)) },
    ]);
  });

  it.concurrent(
    'is settled by reading after silence, and sent again only once it is proven missing',
    async () => {
      const shop = await Shipper.open(world, { readings: { actualTimes: 'read_as_riyadh' } });
      const fates = { reply_lost: 1, cut_off: 1, server_error: 2, html_page: 2, hang: 2, rate_limited: 1 };
      await Promise.all(
        Object.entries(fates).map(async ([fault, attempts]) => {
          const parcel = await shop.parcel();
          shop.meets(parcel, fault);
          await shop.observe(parcel, 'carrier', 5);
          await shop.syncs(parcel, 'observed_succeeded', { attempts });
          expect([fault, shop.updates(parcel).length]).toEqual([fault, 1]);
          const calls = world.callsOf(shop.store, `/shipments/${parcel.id}`).map(({ method }) => method);
          if (attempts === 2) expect(calls.join()).toMatch(/PUT(,GET){3,},PUT/);
        }),
      );
      await shop.finds();
    },
  );

  it.concurrent.each(['never', 'as_null'])(
    'ends unverified, with no retry and no alarm, if Salla shows it %s',
    async (actualTimes) => {
      const shop = await Shipper.open(world, { readings: { actualTimes } });
      const parcel = await shop.parcel();
      await shop.observe(parcel, 'carrier', 5);
      await shop.syncs(parcel, 'accepted_unverified');
      expect([shop.puts(parcel).length, await shop.findings()]).toEqual([1, []]);
    },
  );

  it.concurrent('stays unknown if no read can tell, until a person sends it again', async () => {
    const shop = await Shipper.open(world, { readings: { actualTimes: 'never' } });
    const parcel = await shop.parcel();
    shop.meets(parcel, 'server_error');
    await shop.observe(parcel, 'carrier', 5);
    await shop.finds('time_outcome_unknown');
    await shop.syncs(parcel, 'outcome_unknown');
    expect([shop.puts(parcel).length, (await shop.get('/shipping/measures')).unknown_outcomes]).toEqual([
      1, 1,
    ]);
    expect((await shop.cli('shipments', 'sync', parcel.number)).stdout).toContain('In Salla: pending');
    await shop.syncs(parcel, 'accepted_unverified');
    await shop.finds();
  });

  it.concurrent('is held against later reads, and troubles nobody once it is withdrawn', async () => {
    const shop = await Shipper.open(world, { readings: { actualTimes: 'never' } });
    const parcel = await shop.parcel();
    const refreshed = (state) =>
      eventually(async () =>
        expect((await shop.does(`/shipments/${parcel.id}/refresh`)).pickup_sync.state).toBe(state),
      );
    shop.meets(parcel, 'reply_lost');
    const { id } = (await shop.observe(parcel, 'carrier', 5)).body;
    await shop.finds('time_outcome_unknown');
    shop.store.readings.actualTimes = 'as_sent';
    await refreshed('observed_succeeded');
    await shop.finds();
    parcel.actual_picked_up_at = inRiyadh(hoursAgo(1));
    await refreshed('observed_failed');
    await shop.finds('time_not_written');
    await shop.does(`/shipments/${parcel.id}/observations/${id}/review`, {
      verdict: 'reject',
      actor: 'a',
      reason: 'b',
    });
    expect([await shop.findings(), shop.puts(parcel).length]).toEqual([[], 1]);
  });

  it.concurrent('fails on 403 and on 422, with the cause and no second call', async () => {
    const shop = await Shipper.open(world, { readings: { anyAppUpdatesShipments: false } });
    const [forbidden, invalid] = [await shop.parcel(), await shop.parcel()];
    await shop.observe(forbidden, 'carrier', 5);
    await shop.syncs(forbidden, 'observed_failed', {
      detail: expect.stringMatching(/^Salla answered 403: لا تملك/),
    });
    shop.store.readings.anyAppUpdatesShipments = true;
    const { number } = invalid;
    shop.meets(invalid, () => void (invalid.number = 'OTHER'));
    world.simulator.on(
      'answered',
      ({ storeId, status }) => storeId === shop.store.id && status === 422 && (invalid.number = number),
    );
    await shop.observe(invalid, 'carrier', 5);
    await shop.syncs(invalid, 'observed_failed', {
      detail: expect.stringMatching(/^Salla answered 422: .*shipment_number/),
    });
    expect([shop.puts(forbidden).length, shop.puts(invalid).length]).toEqual([1, 1]);
    await shop.finds('time_not_written', 'time_not_written');
  });

  it.concurrent(
    'keeps a shipment that was delivered meanwhile, or says that it crossed the delivery',
    async () => {
      const shop = await Shipper.open(world);
      const [before, refused, crossed] = [
        await shop.parcel(),
        await shop.parcel(),
        await shop.parcel({ status: 'shipped' }),
      ];
      before.status = 'delivered';
      shop.meets(refused, () => void (refused.status = 'delivered'));
      shop.meets(crossed, () => shop.store.shipping.move(crossed, 'delivered'));
      for (const parcel of [before, refused, crossed]) await shop.observe(parcel, 'carrier', 5);
      for (const parcel of [before, refused]) {
        await shop.reaches(parcel, { status: 'delivered', pickup_sync: { state: 'observed_succeeded' } });
        expect(shop.updates(parcel)).toMatchObject([{ status: 'delivered' }]);
      }
      expect(shop.puts(refused).map(({ status }) => status)).toEqual([422, 200]);
      await shop.finds('status_went_back');
    },
  );

  it.concurrent('waits for a number, and for a read that is not behind the webhooks', async () => {
    const shop = await Shipper.open(world);
    const [unlabelled, stale, voided] = [
      await shop.parcel({ status: 'creating', number: '0' }),
      await shop.parcel({ status: 'delivered' }),
      await shop.parcel(),
    ];
    stale.status = 'shipped';
    voided.status = 'cancelled';
    for (const parcel of [unlabelled, stale, voided]) await shop.observe(parcel, 'carrier', 24);
    await shop.syncs(unlabelled, 'pending', { detail: 'Salla has no shipment number for it yet' });
    await shop.syncs(stale, 'pending', { detail: expect.stringContaining('its webhooks are ahead') });
    await shop.syncs(voided, 'observed_failed', { detail: 'Salla has the shipment as cancelled' });
    expect(shop.store.shipping.updates).toEqual([]);
    Object.assign(unlabelled, { status: 'created', number: 'ISSUED' });
    stale.status = 'delivered';
    for (const parcel of [unlabelled, stale]) await shop.syncs(parcel, 'observed_succeeded');
    await shop.finds('time_not_written');
  });

  it.concurrent('is sent only if accepted after the switch went on, and never for a return', async () => {
    const shop = await Shipper.open(world, { on: false });
    const [early, late, back] = [
      await shop.parcel(),
      await shop.parcel(),
      await shop.parcel({ type: 'return' }),
    ];
    await shop.observe(early, 'carrier', 5);
    const on = { automation: { pickup: true } };
    expect((await shop.does('?preview=true', on, 'PATCH')).effects.join()).toMatch(
      /would have been sent: 1,.*unless they change: 1,Sanad cannot tell whether/,
    );
    await shop.does('', on, 'PATCH');
    for (const parcel of [late, early, back]) await shop.observe(parcel, 'warehouse', 5);
    await shop.syncs(late, 'observed_succeeded');
    for (const parcel of [early, back])
      await shop.reaches(parcel, {
        picked_up_at: hoursAgo(5),
        pickup_sync: { state: 'not_sent', command_id: null },
      });
    expect(shop.store.shipping.updates).toMatchObject([{ parcel: { id: late.id } }]);
  });

  it.concurrent('is superseded while unsent, and dropped if the switch goes off', async () => {
    const shop = await Shipper.open(world);
    const [parcel, dropped] = [await shop.parcel(), await shop.parcel()];
    await shop.does('', { writes_paused: true }, 'PATCH');
    await shop.observe(dropped, 'carrier', 6);
    await shop.syncs(dropped, 'pending', { detail: "The store's writes are paused" });
    for (const pickup of [false, true]) await shop.does('', { automation: { pickup } }, 'PATCH');
    await shop.observe(parcel, 'driver', 6);
    await shop.observe(parcel, 'carrier', 5);
    await shop.does('', { writes_paused: false }, 'PATCH');
    await shop.syncs(parcel, 'observed_succeeded');
    await shop.syncs(dropped, 'not_sent');
    expect(shop.store.shipping.updates).toMatchObject([
      { update: { actual_picked_up_at: inRiyadh(hoursAgo(5)) } },
    ]);
    const { commands } = await shop.get(`/shipments/${parcel.id}/evidence`);
    expect(commands.map(({ state }) => state).slice(0, -1)).not.toContain('observed_succeeded');
  });

  it.concurrent('shows that Salla read it in another zone, and is spelt as the policy says', async () => {
    const shop = await Shipper.open(world, { readings: { actualTimes: 'read_as_utc' } });
    const parcel = await shop.parcel();
    await shop.observe(parcel, 'carrier', 5);
    await shop.syncs(parcel, 'observed_failed', {
      detail: expect.stringContaining(`and shows ${inRiyadh(hoursAgo(2))}`),
    });
    await shop.does('/shipping/policy', { salla_time_format: 'YYYY-MM-DDTHH:mm:ssZ' }, 'PUT');
    await shop.does(`/shipments/${parcel.id}/sync`);
    await shop.syncs(parcel, 'observed_succeeded', {
      sent: { time: `${inRiyadh(hoursAgo(5)).replace(' ', 'T')}+03:00` },
    });
    expect((await shop.asks(`/shipments/${parcel.id}/sync`)).body.code).toBe('nothing_to_send');
    await shop.finds();
  });

  it.concurrent("replaces no time of somebody else's, and needs no call for one that is there", async () => {
    const shop = await Shipper.open(world);
    for (const [hours, state] of [
      [5, 'observed_succeeded'],
      [5.1, 'not_sent'],
      [9, 'observed_failed'],
    ]) {
      const parcel = await shop.parcel({ actual_picked_up_at: inRiyadh(hoursAgo(hours)) });
      await shop.observe(parcel, 'warehouse', 5);
      await shop.syncs(parcel, state, { attempts: 0 });
    }
    expect(shop.store.shipping.updates).toEqual([]);
  });

  it.concurrent('waits for its scope', async () => {
    const shop = await Shipper.open(world, {
      scopes: SCOPES.map((scope) => scope.replace('shipping.read_write', 'shipping.read')),
    });
    const parcel = await shop.parcel();
    await shop.observe(parcel, 'carrier', 5);
    await shop.syncs(parcel, 'pending', {
      detail: 'The app lacks the scope shipping.read_write',
      attempts: 0,
    });
    shop.store.installation.scopes = SCOPES;
    await shop.syncs(parcel, 'observed_succeeded', { attempts: 1 });
  });
});

describe('observations', () => {
  it(
    'give the same shipment and conflicts in any order, and their repeats cause no write',
    async () => {
      const random = new Random('observations');
      const shop = await Shipper.open(world);
      for (let run = 0; run < sized(4, 150); run++) {
        const reported = Array.from({ length: 6 }, () => ({
          source: random.pick(['carrier', 'warehouse', 'driver', 'operator']),
          type: random.pick(['picked_up', 'picked_up', 'picked_up', 'delivered', 'in_transit', 'ready']),
          occurred_at: hoursAgo(random.below(28) - 1),
          event: random.below(4) || undefined,
        }));
        const ends = await Promise.all(
          [0, 1, 2].map(async (copy) => {
            const parcel = await shop.parcel({ number: `RUN${run}COPY${copy}` });
            const shuffler = new Random(`run ${run} ${copy}`);
            const publish = async () => {
              const turns = [...reported, ...reported.slice(copy * 2)]
                .map((item) => [shuffler.below(1e6), item])
                .sort(([a], [b]) => a - b);
              for (const [, { event, ...one }] of turns)
                await shop.asks(`/shipments/${parcel.id}/observations`, {
                  ...one,
                  source_event_id: event && `${parcel.id}-${event}`,
                });
            };
            const settled = () =>
              eventually(async () => {
                const evidence = await shop.get(`/shipments/${parcel.id}/evidence`);
                expect(
                  evidence.commands.filter(
                    ({ state }) => !['observed_succeeded', 'superseded'].includes(state),
                  ),
                ).toEqual([]);
                return evidence;
              });
            await publish();
            const [{ commands }, puts] = [await settled(), shop.puts(parcel).length];
            await publish();
            const { shipment, ...again } = await settled();
            expect([again.commands, shop.puts(parcel).length]).toEqual([commands, puts]);
            const { status, ready_at, picked_up_at, pickup_source, pickup_bound, delivered_at, conflicts } =
              shipment;
            if (picked_up_at) expect(parcel.actual_picked_up_at).toBe(inRiyadh(picked_up_at));
            const summary = conflicts.map(({ about, rule, observations }) =>
              [
                about,
                rule,
                ...observations
                  .map(
                    (observation) => `${observation.source} ${observation.type} ${observation.occurred_at}`,
                  )
                  .sort(),
              ].join(),
            );
            return {
              status,
              ready_at,
              picked_up_at,
              pickup_source,
              pickup_bound,
              delivered_at,
              conflicts: summary.sort(),
            };
          }),
        );
        expect(ends).toEqual(Array(3).fill(ends[0]));
      }
    },
    sized(120_000, 1_500_000),
  );

  it.concurrent('wait for their shipment, which Sanad asks Salla for if it has the id', async () => {
    const shop = await Shipper.open(world, { on: false });
    const order = shop.store.place({ placedAt: Date.parse(hoursAgo(24)), status: 'shipped' });
    order.status = 'completed';
    const manifest = {
      id: 'M-1',
      occurred_at: inRiyadh(hoursAgo(5)),
      timezone: 'Asia/Riyadh',
      parcels: [{ waybill: '00ab-12' }],
    };
    expect((await shop.does('/shipping/manifests', manifest)).data).toMatchObject([
      { outcome: 'recorded', state: 'waiting' },
    ]);
    expect((await shop.get('/shipping/waiting')).data).toMatchObject([
      { subject: 'waybill:AB12', source: 'warehouse' },
    ]);
    await shop.reaches(await shop.parcel({ number: 'AB12', id: 555 }), {
      picked_up_at: hoursAgo(5),
      pickup_source: 'warehouse',
    });
    expect((await shop.does('/shipping/manifests', manifest)).data).toMatchObject([
      { outcome: 'repeat', state: 'accepted' },
    ]);

    const unreported = shop.store.addPast(Date.parse(hoursAgo(24)), { status: 'shipped', hidden: true });
    const parcel = { id: 7e8 + unreported.reference };
    expect((await shop.observe(parcel, 'driver', 5)).body.state).toBe('waiting');
    await shop.reaches(parcel, { picked_up_at: hoursAgo(5) });
    expect((await shop.cli('shipments', 'observe', 'WB404', 'picked_up', hoursAgo(5))).code).toBe(1);
    expect((await shop.get('/shipping/waiting')).data).toEqual([]);
  });

  it.concurrent('are the same event only within one store and source, and never change', async () => {
    const [shop, other] = await Promise.all([
      Shipper.open(world, { on: false }),
      Shipper.open(world, { on: false }),
    ]);
    const [parcel, next, theirs] = [await shop.parcel(), await shop.parcel(), await other.parcel()];
    const event = { source_event_id: 'E1' };
    const first = (await shop.observe(parcel, 'carrier', 5, event)).body;
    expect((await shop.observe(parcel, 'carrier', 5, event)).body).toEqual({ ...first, outcome: 'repeat' });
    expect((await shop.observe(parcel, 'driver', 5, event)).body.outcome).toBe('recorded');
    expect((await other.observe(theirs, 'carrier', 4, event)).body.outcome).toBe('recorded');
    expect(await shop.observe(next, 'carrier', 5, event)).toMatchObject({
      status: 409,
      body: { code: 'event_id_conflict' },
    });
    for (const item of [parcel, next])
      await shop.reaches(item, { picked_up_at: hoursAgo(5), conflicts: [{ about: 'event_id', open: true }] });
    for (const change of [`UPDATE observations SET type = 'x'`, 'DELETE FROM payloads', 'TRUNCATE reviews'])
      await expect(world.sanad.sql('shipments', change)).rejects.toThrow('append-only');
  });

  it.concurrent(
    'are refused by name for a time that cannot be read, and kept for an unknown status',
    async () => {
      const shop = await Shipper.open(world, { on: false });
      const parcel = await shop.parcel();
      for (const [change, field] of [
        ...['yesterday', '03/04/2026 10:00', '2026-01-31', '2026-01-31 10:00', 5].map((occurred_at) => [
          { occurred_at },
          'occurred_at',
        ]),
        [{ timezone: 'AST' }, 'timezone'],
        [{ source: 'salla' }, 'source'],
        [{ source_event_id: 'a\0' }, 'source_event_id'],
      ])
        expect(await shop.observe(parcel, 'carrier', 5, change)).toMatchObject({
          status: 422,
          body: { errors: [{ field }] },
        });
      const scan = { type: 'picked_up', occurred_at: hoursAgo(5) };
      const many = { source: 'driver', observations: [{ ...scan, waybill: parcel.number }, scan] };
      expect((await shop.asks('/shipping/observations', many)).body.errors).toMatchObject([
        { field: 'observations.1' },
      ]);
      expect((await shop.observe(parcel, 'carrier', 5, { type: 'label_printed' })).body.state).toBe(
        'ignored',
      );
      expect(await shop.get(`/shipments/${parcel.id}/evidence`)).toMatchObject({
        shipment: { version: 1, status: 'label_created' },
        observations: [{ type: 'label_printed', means: null }],
      });
      expect(
        (await world.post({ id: '404' }, '/shipments/1/observations', { source: 'driver', ...scan })).status,
      ).toBe(404);
    },
  );

  it.concurrent('refuse a correction that breaks their rules, and say when one is not used', async () => {
    const shop = await Shipper.open(world, { on: false });
    const parcel = await shop.parcel();
    await shop.observe(parcel, 'carrier', 5);
    await shop.observe(parcel, 'carrier', 2, { type: 'delivered' });
    const correct = (hours, more = {}) =>
      shop.asks(`/shipments/${parcel.id}/corrections`, {
        occurred_at: hoursAgo(hours),
        actor: 'a',
        reason: 'b',
        ...more,
      });
    for (const review of [{ reviewed_by: 'c' }, {}])
      for (const [hours, type, rule] of [
        [365 * 24, 'picked_up', 'before the shipment existed'],
        [1, 'picked_up', 'after the delivery'],
        [6, 'delivered', 'before the pickup'],
      ]) {
        const { status, text } = await correct(hours, { type, ...review });
        expect([status, text]).toEqual([422, expect.stringContaining(rule)]);
      }
    expect((await shop.get(`/shipments/${parcel.id}/evidence`)).observations).toHaveLength(2);

    const unknown = (await shop.observe(parcel, 'driver', 4, { type: 'weighed' })).body;
    const uphold = { verdict: 'uphold', actor: 'a', reason: 'b' };
    expect(
      (await shop.asks(`/shipments/${parcel.id}/observations/${unknown.id}/review`, uphold)).status,
    ).toBe(409);
    expect((await correct(6)).body).toMatchObject({ picked_up_at: hoursAgo(5), correction: { used: false } });
    expect(await shop.cli('shipments', 'correct', parcel.number, hoursAgo(7), '--reason', 'b')).toMatchObject(
      {
        code: 1,
        stderr: expect.stringMatching(/not used.*shipments review/s),
      },
    );
    expect((await correct(6, { reviewed_by: 'c' })).body).toMatchObject({
      picked_up_at: hoursAgo(6),
      correction: { used: true },
    });
  });

  it.concurrent(
    'yield to a correction only once it is reviewed, and the page for the carrier shows it all',
    async () => {
      const shop = await Shipper.open(world);
      const parcel = await shop.parcel();
      await shop.observe(parcel, 'carrier', 5);
      await shop.syncs(parcel, 'observed_succeeded');
      const why = ['--reason', '<b>camera 2</b>', '--actor', 'dock lead'];
      expect((await shop.cli('shipments', 'correct', parcel.number, hoursAgo(7), ...why)).stdout).toContain(
        `Picked up: ${hoursAgo(5)} (carrier)`,
      );
      await shop.finds('custody_conflict');
      expect((await shop.get('/shipments?needs_review=true')).data).toHaveLength(1);
      const [correction] = (await shop.get(`/shipments/${parcel.id}/evidence`)).observations;
      expect(correction).toMatchObject({
        actor: 'dock lead',
        correction: { reason: '<b>camera 2</b>', previous: hoursAgo(5) },
      });
      const review = { verdict: 'uphold', actor: 'manager', reason: 'seen', only_if_open: true };
      expect(
        await shop.does(`/shipments/${parcel.id}/observations/${correction.id}/review`, review),
      ).toMatchObject({
        picked_up_at: hoursAgo(7),
        conflicts: [{ rule: 'review', open: false }],
      });
      const late = await shop.asks(`/shipments/${parcel.id}/observations/${correction.id}/review`, review);
      expect(late.body.code).toBe('not_open');
      await shop.syncs(parcel, 'observed_succeeded', { read_back: { shows: inRiyadh(hoursAgo(7)) } });
      await shop.finds();
      const corrects = (hours) =>
        shop.asks(`/shipments/${parcel.id}/corrections`, {
          occurred_at: hoursAgo(hours),
          actor: 'a',
          reason: 'b',
          reviewed_by: 'c',
        });
      expect([(await corrects(-1)).status, (await corrects(6)).body.picked_up_at]).toEqual([
        422,
        hoursAgo(6),
      ]);

      const file = join(scratchFolder(), 'evidence.html');
      writeFileSync(file, 'an older copy', { mode: 0o644 });
      expect((await shop.cli('shipments', 'evidence', String(parcel.id), file)).code).toBe(0);
      expect(statSync(file).mode & 0o777).toBe(0o600);
      const page = readFileSync(file, 'utf8');
      for (const part of [
        `${inRiyadh(hoursAgo(6))} +03:00`,
        parcel.number,
        '&lt;b&gt;camera 2',
        correction.payload_hash,
        'manager',
      ])
        expect(page).toContain(part);
      expect(page).not.toContain(parcel.address.address_line);
    },
  );

  it.concurrent('are weighed again under a new order of trust', async () => {
    const shop = await Shipper.open(world, { on: false });
    const parcel = await shop.parcel();
    await Promise.all([shop.observe(parcel, 'carrier', 5), shop.observe(parcel, 'warehouse', 6)]);
    expect((await shop.asks('/shipping/policy', { trust: ['warehouse'] }, 'PUT')).status).toBe(422);
    await shop.does(
      '/shipping/policy',
      { trust: ['warehouse', 'carrier', 'driver', 'operator'], tolerance_seconds: 3_600 },
      'PUT',
    );
    await shop.reaches(parcel, { picked_up_at: hoursAgo(6), conflicts: [] });
  });
});

describe("a carrier's webhook", () => {
  it.concurrent('is taken from SMSA with its secret in the URL, if that is its check', async () => {
    const shop = await Shipper.open(world, { on: false });
    const parcel = await shop.parcel();
    const secret = `${CARRIER_SECRET}+&/#`;
    const { webhook_path } = await shop.does('/carriers/smsa', { ...SMSA, secret }, 'PUT');
    const post = async (path) => {
      const body = JSON.stringify(smsaCall(parcel, ['PU', 5]));
      const reply = await send(world.sanad.ingressUrl + path, { method: 'POST', body });
      expect(reply.text).not.toContain(CARRIER_SECRET);
      return reply.status;
    };
    const path = `${webhook_path}?secret=${encodeURIComponent(secret)}`;
    const wrong = [webhook_path, `${path}x`, `${path}&secret=x`, path.replace('carriers', 'typo')];
    expect(await Promise.all([path, ...wrong].map(post))).toEqual([200, 401, 401, 401, 404]);
    await shop.reaches(parcel, { picked_up_at: hoursAgo(5), pickup_source: 'carrier' });
    expect((await shop.get(`/shipments/${parcel.id}/evidence`)).observations).toMatchObject([
      { verification: 'url' },
    ]);
    expect(await shop.get('/carriers/smsa/address')).toEqual({ path });
    expect(JSON.stringify(await shop.get('/carriers')) + (await world.sanad.metrics())).not.toContain(
      CARRIER_SECRET,
    );

    await shop.does('/carriers/smsa', { ...SMSA, check: 'signature' }, 'PUT');
    await eventually(async () => expect(await post(path)).toBe(401));
    expect((await shop.cli('carriers', 'address', 'smsa')).stdout).toBe(`${webhook_path}\n`);
  });

  it.concurrent(
    'counts for a carrier that an earlier release stored, once the migration has run',
    async () => {
      const shop = await Shipper.open(world, { on: false });
      const parcel = await shop.parcel({ courier: COURIERS.aramex });
      const post = await shop.register('aramex', { preset: 'aramex', timezone: 'Asia/Riyadh' });
      await shop.register('smsa', { ...SMSA, check: 'signature' });
      const sql = (text, values = []) => world.sanad.sql('shipments', text, values);
      const store = (changes) =>
        sql(`UPDATE carriers SET terms = (terms::jsonb || $2)::json WHERE store_id = $1 AND id = 'aramex'`, [
          shop.store.id,
          changes,
        ]);
      // With no preset the scan is unknown, as it was to that release.
      await store({ preset: null, codes: { SH005: 'delivered', SH534: 'other' } });
      await post({
        WaybillNumber: parcel.number,
        UpdateCode: 'SH234',
        UpdateDateTime: inRiyadh(hoursAgo(2)),
      });
      await eventually(async () =>
        expect((await shop.get(`/shipments/${parcel.id}/evidence`)).observations).toMatchObject([
          { state: 'ignored' },
        ]),
      );
      await store({ preset: 'aramex' });

      // Other tests' carriers are in the same table.
      const query = (text) => sql(`${text} AND store_id = '${shop.store.id}'`);
      const migrations = SHIPMENTS_FORMAT_2.map((Migration) => new Migration());
      await migrations.find(({ name }) => name.startsWith('ExpandCarrierPresets')).up({ query });
      await shop.reaches(parcel, { status: 'delivered', delivered_at: hoursAgo(2) });
      expect((await shop.get('/carriers')).data).toMatchObject([
        { id: 'aramex', check: 'signature', codes: { SH234: 'delivered', SH534: 'other' } },
        { id: 'smsa', check: 'url' },
      ]);
    },
  );

  it.concurrent('is let in only by its own secret, and its payload is kept sealed', async () => {
    const shop = await Shipper.open(world);
    const parcel = await shop.parcel();
    const post = await shop.register('smsa', SMSA);
    const body = JSON.stringify(smsaCall(parcel, ['AF', 3], ['PU', 5]));
    const signature = (secret, encoding = 'hex') => ({
      'x-signature': createHmac('sha256', secret).update(body).digest(encoding),
    });
    for (const headers of [{}, signature('another secret'), { authorization: CARRIER_SECRET }])
      expect((await post(body, headers)).status).toBe(401);
    for (const source of ['smsa', '01a2cb8c-b7ae-762a-8ccb-4f8fdcd835a4'])
      expect(
        (await send(`${world.sanad.ingressUrl}/webhooks/carriers/${source}`, { method: 'POST', body }))
          .status,
      ).toBe(401);
    expect((await post(' '.repeat(600_000))).status).toBe(413);
    expect([(await post(body, signature(CARRIER_SECRET, 'base64'))).body, (await post(body)).body]).toEqual([
      { outcome: 'translated' },
      { outcome: 'repeat' },
    ]);
    await post(smsaCall(parcel, ['OD', 2], ['ZZ', 2], ['AF', 3], ['PU', 5]));
    await shop.reaches(parcel, {
      status: 'out_for_delivery',
      picked_up_at: hoursAgo(5),
      pickup_sync: { state: 'observed_succeeded' },
    });

    const { observations } = await shop.get(`/shipments/${parcel.id}/evidence`);
    expect(observations).toHaveLength(4);
    expect(observations[0]).toMatchObject({
      ...{
        source: 'carrier',
        carrier: 'smsa',
        type: 'PU',
        verification: 'signature',
        timezone: 'Asia/Riyadh',
      },
      ...{
        time_as_sent: inRiyadh(hoursAgo(5)),
        payload_hash: createHash('sha256').update(body).digest('hex'),
      },
    });
    expect(
      (await world.api(shop.store, `/shipments/${parcel.id}/observations/${observations[0].id}/payload`))
        .text,
    ).toBe(body);
    expect(shop.puts(parcel)).toHaveLength(1);
    await shop.does('/carriers/smsa/secret', {}, 'DELETE');
    await eventually(async () => expect((await post(body)).status).toBe(401));
  });

  it.concurrent('gives the right instant or a quarantine on the daylight-saving nights', async () => {
    const shop = await Shipper.open(world, { on: false });
    const nights = {
      'Asia/Riyadh': { '03-29 01:30': '03-28T22:30', '10-25 01:30': '10-24T22:30' },
      'Asia/Dubai': { '04-24 00:30': '04-23T20:30', '10-29 23:30': '10-29T19:30' },
      'Africa/Cairo': {
        '04-24 00:30': /skips/,
        '04-24 01:30': '04-23T22:30',
        '10-29 23:30': /repeats/,
        '10-30 00:30': '10-29T22:30',
      },
      'Europe/London': {
        '03-29 01:30': /skips/,
        '03-29 02:30': '03-29T01:30',
        '10-25 01:30': /repeats/,
        '10-25 02:30': '10-25T02:30',
      },
      none: { '03-29 01:30': /no zone was declared/, 'at noon': /cannot be read/ },
    };
    for (const [zone, times] of Object.entries(nights)) {
      const post = await shop.register(zone.replace('/', '-'), {
        preset: 'smsa',
        timezone: zone === 'none' ? undefined : zone,
      });
      const parcel = await shop.parcel({ createdAt: Date.parse('2026-01-01') });
      await post(smsaCall(parcel, ...Object.keys(times).map((time) => ['PU', `2026-${time}`])));
      const expected = Object.entries(times).map(([time, end]) => ({
        time_as_sent: `2026-${time}`,
        ...(end instanceof RegExp
          ? { occurred_at: null, state: 'quarantined', reason: expect.stringMatching(end) }
          : { occurred_at: `2026-${end}:00.000Z`, state: 'accepted' }),
      }));
      await eventually(async () => {
        const { observations } = await shop.get(`/shipments/${parcel.id}/evidence`);
        expect(observations.sort((a, b) => (a.time_as_sent < b.time_as_sent ? -1 : 1))).toMatchObject(
          expected,
        );
      });
    }
    const repeated = { occurred_at: '2026-10-25 01:30', timezone: 'Europe/London' };
    expect((await shop.observe(await shop.parcel(), 'driver', 0, repeated)).body.state).toBe('quarantined');
  });

  it.concurrent('is kept while its terms are wrong, and counts once they are mended', async () => {
    const shop = await Shipper.open(world, { on: false });
    const parcel = await shop.parcel({ courier: { id: 77, name: 'Local Van' } });
    const terms = {
      known_as: ['Other Van'],
      check: 'token',
      fields: { waybill: 'parcel.no', code: 'status', time: 'at' },
    };
    const post = await shop.register('van', terms);
    const payload = {
      parcel: { no: parcel.number },
      state: { code: 10 },
      at: Date.parse(hoursAgo(5)),
      name: CUSTOMER,
    };
    expect((await post(payload, { authorization: `Bearer ${CARRIER_SECRET}` })).status).toBe(200);
    await shop.finds('carrier_call_unread');
    expect((await shop.get('/carriers/van/unread')).data).toMatchObject([
      { cause: 'Nothing in it has status', payload: JSON.stringify(payload) },
    ]);

    await shop.cli('carriers', 'add', 'van', '--field', 'code=state.code', '--code', '10=picked_up');
    const trial = await shop.cli('carriers', 'try', 'van', fileWith('sample.json', JSON.stringify(payload)));
    expect(trial).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(new RegExp(`10 +picked_up .*${hoursAgo(5)}`)),
    });
    await shop.finds('observation_quarantined');
    await shop.cli('carriers', 'add', 'van', '--known-as', '77');
    await shop.reaches(parcel, { picked_up_at: hoursAgo(5), flags: [] });
    await shop.finds();
  });
});

describe("a carrier's report", () => {
  it.concurrent('goes through the same rules, and saved another way it is only a repeat', async () => {
    const shop = await Shipper.open(world, { on: false });
    const createdAt = Date.parse('2026-01-01');
    const [ours, theirs] = [
      await shop.parcel({ number: '0012345', createdAt }),
      await shop.parcel({ courier: COURIERS.dhl, createdAt }),
    ];
    await shop.register('smsa', SMSA);
    const imports = (name, content) =>
      shop.cli('shipments', 'import', fileWith(name, content), '--carrier', 'smsa', '--json');

    expect(await imports('doubt.csv', 'AWB,Code,Date,Time\n0012345,PU,03/04/2026,14:08\n')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('03/04/2026'),
    });
    const rows = [
      ['0012345', 'PU', '03/04/2026', '2:08 PM'],
      ['0012345', 'ZZ', '25/04/2026', '09:00'],
      [theirs.number, 'PU', '25/04/2026', '09:00'],
      ['NOT-YET', 'PU', '25/04/2026', '09:00'],
    ];
    const text = [
      'تقرير الشحنات',
      '',
      'رقم البوليصة;رمز الحالة;التاريخ;الوقت',
      ...rows.map((row) => row.join(';')),
    ].join('\r\n');
    const states = { accepted: 1, ignored: 1, quarantined: 1, waiting: 1 };
    expect(JSON.parse((await imports('report.csv', text)).stdout)).toMatchObject({
      outcomes: { recorded: 4 },
      states,
    });
    await shop.reaches(ours, { picked_up_at: '2026-04-03T11:08:00.000Z' });
    await shop.reaches(theirs, { picked_up_at: null, flags: ['observation_quarantined'] });

    const sheet = [
      ['Waybill', 'Status code', 'Scan time'],
      [12345, 'pu', '2026-04-03 14:08'],
    ];
    expect(
      JSON.parse((await imports('report.xlsx', await writeTable('xlsx', sheet))).stdout).outcomes,
    ).toMatchObject({ repeat: 1 });
  });
});

describe('an order', () => {
  const [DATES, COFFEE] = CATALOGUE;
  const lines = () => [DATES, COFFEE].map((product, at) => ({ id: at + 1, product, quantity: 2 }));

  async function stocked() {
    const store = world.addStore();
    for (const product of [DATES, COFFEE]) store.stock.set(product, MAIN_BRANCH, 10);
    const shop = new Shipper(world, await world.connect(store));
    const holds = (product, on_hand, reserved) =>
      eventually(async () =>
        expect((await shop.get(`/stock?item=${product.id}&location=${MAIN_BRANCH}`)).data).toMatchObject([
          { on_hand, reserved },
        ]),
      );
    await holds(DATES, 10, 0);
    const order = store.place({
      status: 'completed',
      lines: lines(),
      placedAt: Date.now() + 1_000,
      updatedAt: Date.now() + 1_000,
    });
    const has = (states) => world.sanad.order(store.id, String(order.id), { states });
    return { shop, order, holds, has };
  }
  const inSeconds = (seconds) => ({ occurred_at: new Date(Date.now() + seconds * 1000).toISOString() });

  it.concurrent('keeps its units between a voided label and the pickup of the next', async () => {
    const { shop, order, holds, has } = await stocked();
    const voided = await shop.parcel({}, order);
    await has({ shipping: 'label_created' });
    shop.store.shipping.move(voided, 'cancelled');
    await has({ shipping: 'not_shipped' });
    await holds(DATES, 10, 2);
    await shop.observe(await shop.parcel({}, order), 'carrier', 0, inSeconds(5));
    await has({ shipping: 'in_transit', fulfillment: 'fulfilled' });
    await holds(DATES, 8, 0);
  });

  it.concurrent('is delivered by the parcel that replaces a lost one, and its units leave once', async () => {
    const { shop, order, holds, has } = await stocked();
    await shop.parcel({ status: 'lost' }, order);
    await has({ shipping: 'exception' });
    await shop.parcel({ status: 'delivered' }, order);
    await has({ shipping: 'delivered' });
    await holds(DATES, 8, 0);
  });

  it.concurrent(
    'is delivered only when each outbound parcel is, whatever order the news comes in',
    async () => {
      const { shop, order, holds, has } = await stocked();
      const holding = (line) => ({ contents: [{ line, branch: MAIN_BRANCH, quantity: 2 }] });
      const [first, second] = [
        await shop.parcel(holding(order.lines[0]), order),
        await shop.parcel(holding(order.lines[1]), order),
      ];
      await shop.observe(await shop.parcel({ type: 'return' }, order), 'carrier', 0, inSeconds(5));
      await shop.observe(first, 'carrier', 0, { type: 'delivered', ...inSeconds(60) });
      await has({ shipping: 'in_transit', fulfillment: 'partially_fulfilled' });
      await holds(DATES, 8, 0);
      await holds(COFFEE, 10, 2);
      const early = inSeconds(10);
      await shop.observe(second, 'carrier', 0, inSeconds(20));
      await shop.observe(first, 'carrier', 0, early);
      await shop.reaches(first, { status: 'delivered', picked_up_at: early.occurred_at });
      await has({ shipping: 'in_transit', fulfillment: 'fulfilled' });
      await shop.observe(second, 'carrier', 0, { type: 'exception', ...inSeconds(30) });
      await has({ shipping: 'exception' });
      await shop.observe(second, 'carrier', 0, { type: 'delivered', ...inSeconds(90) });
      await has({ shipping: 'delivered' });
      await eventually(async () => {
        const events = (await world.sanad.all(`/v1/stores/${shop.store.id}/events`)).filter(
          ({ data }) => data.shipment?.id === String(second.id),
        );
        expect(
          events.map(({ subject, data }) => `${subject} ${data.shipment_version} ${data.shipment.status}`),
        ).toEqual(
          ['label_created', 'in_transit', 'exception', 'delivered'].map(
            (status, at) => `${order.id} ${at + 1} ${status}`,
          ),
        );
      });
    },
  );
});

describe('an operator', () => {
  it.concurrent('sees a parcel healed once it has been quiet for a day', async () => {
    const shop = await Shipper.open(world, { on: false });
    const parcel = await shop.parcel();
    parcel.status = 'lost';
    const aDayOn = `UPDATE shipments SET due_at = now(), facts = jsonb_set(facts::jsonb, '{ranks,status}', $2)::json
      WHERE store_id = $1 AND due_at < now() + interval '1 day' RETURNING id`;
    expect(
      await world.sanad.sql('shipments', aDayOn, [shop.store.id, `"${hoursAgo(24)} heard 01"`]),
    ).toHaveLength(1);
    await shop.reaches(parcel, { status: 'exception', salla_status: 'lost' });
  });

  it.concurrent(
    'hears of an uncollected parcel only where a source would have told, and Salla has been asked',
    async () => {
      const shop = await Shipper.open(world, { on: false });
      const old = (courier) => shop.parcel({ courier, createdAt: Date.parse(hoursAgo(50)) });
      const [waiting, unwatched, gone] = [
        await old(COURIERS.smsa),
        await old(COURIERS.dhl),
        await old(COURIERS.smsa),
      ];
      await shop.parcel();
      Object.assign(gone, {
        status: 'shipped',
        history: [{ status: 'shipped', at: Date.parse(hoursAgo(40)) }],
      });
      await shop.does('/shipping/policy', { pickup_limit_seconds: 49.9 * 3_600 }, 'PUT');
      await shop.register('smsa', SMSA);
      await shop.reaches(waiting, { flags: ['parcel_uncollected'] });
      await shop.reaches(gone, { status: 'in_transit', flags: [] });
      await shop.reaches(unwatched, { flags: [] });
      await shop.finds('parcel_uncollected');
      expect((await shop.does(`/shipments/${gone.id}/refresh`)).pickup_bound).toEqual({
        no_later_than: hoursAgo(40),
        basis: 'salla_history',
      });
      await shop.observe(waiting, 'warehouse', 1);
      await shop.finds();
    },
  );

  it.concurrent('sees the measures, and hand-off lag by carrier and branch', async () => {
    const shop = await Shipper.open(world, { on: false });
    for (const hours of [23, 22, 18]) await shop.observe(await shop.parcel(), 'carrier', hours);
    const fast = await shop.parcel({ courier: COURIERS.dhl, branch: 500200 });
    await shop.observe(fast, 'warehouse', 10.5, { type: 'ready' });
    await Promise.all([shop.observe(fast, 'carrier', 10), shop.observe(fast, 'driver', 9)]);
    await Promise.all([shop.parcel(), shop.parcel({ status: 'delivered' })]);
    expect(await shop.get('/shipping/measures')).toMatchObject({
      ...{
        awaiting_pickup: 1,
        awaiting_pickup_age_seconds: expect.closeTo(86_400, -4),
        handoff_lag_seconds: 5_400,
      },
      ...{
        awaiting_read_back: 0,
        unknown_outcomes: 0,
        conflicts: { driver: 1 },
        delivered_without_pickup: 1,
      },
    });
    expect((await shop.get('/shipping/handoffs')).data).toMatchObject([
      { carrier: 'سمسا', branch_id: '500100', pickups: 3, median_seconds: 7_200, longest_seconds: 21_600 },
      { carrier: 'DHL Express', branch_id: '500200', pickups: 1, median_seconds: 1_800 },
    ]);
    expect((await shop.get(`/shipping/handoffs?from=${hoursAgo(11)}`)).data).toHaveLength(1);
    expect((await shop.cli('shipments', 'measures')).stdout).toMatch(/DHL Express +500200 +1 +30 min/);
    expect(await world.sanad.metrics()).toMatch(
      new RegExp(`sanad_shipments_conflicts{store="${shop.store.id}",source="driver".*} 1`),
    );
    expect(
      new Set((await world.sanad.all(`/v1/stores/${shop.store.id}/shipments`, 'limit=2')).map(({ id }) => id))
        .size,
    ).toBe(6);
  });
});

it("shows no carrier's payload or secret in any database, event or log", async () => {
  const everything = (await world.sanad.everythingStored()) + everythingPrinted();
  expect([CUSTOMER, CARRIER_SECRET].filter((text) => everything.includes(text))).toEqual([]);
  expect(world.sanad.process.stdout + world.sanad.process.stderr).not.toContain('"level":"error"');
});
