import { eventually } from '@sanad/testing';
import { Sanad } from '../support/sanad';

it('tells its stories, keeps them over a restart, and stays out of the real folder and the real database', async () => {
  const sanad = await new Sanad().start(['--demo']);
  // An order's branch may be found at any time.
  const listed = async () =>
    (await sanad.all('/v1/stores/1000001/orders')).map(({ id, states, total, lines }) => ({
      id,
      states,
      total,
      lines,
    }));
  const orders = await listed();
  expect(orders.length).toBeGreaterThanOrEqual(223);
  expect(orders.findLast(({ id }) => id.includes('-')).states).toMatchObject({
    commercial: 'confirmed',
    payment: 'captured',
  });
  expect((await sanad.cli('handling', '2007')).stdout).toMatch(
    /500100 +shipped[^]* WB\d+ [^]*address_change +accepted/,
  );
  const shown = await sanad.cli(.../relocate show \S+/.exec(sanad.process.stdout)[0].split(' '));
  expect(shown.stdout).toMatch(
    /is confirmed.\nSalla's reply was lost[^]*500100, by branch_filter +500200, by/,
  );
  const explain = async (...args) => (await sanad.cli('explain', ...args)).stdout;
  await eventually(async () =>
    expect(await explain('PH-1042')).toMatch(
      /^Order PH-1042 is cancelled and is paid; it is waiting for its payment to be refunded; it needs attention, because the customer is owed a refund\.[^]*SAR 40.00 was paid[^]*sanad refund/,
    ),
  );
  expect(await explain('290000002001')).toMatch(
    /waiting for its return to be refunded or replaced[^]*sanad returns settle[^]*warehouse +Parcel 290000002001 was collected[^]*carrier \(smsa\) +Parcel/,
  );
  expect(await explain('٢٠٠٥', '--lang', 'ar')).toMatch(
    /^الطلب \d+ قيد التجهيز ودُفع مبلغه[^]*أكدت سلة النقل من 500100 إلى 500200/,
  );
  const store = '/v1/stores/1000001';
  expect(await explain('2012')).toMatch(/SAR 69.00 is still owed/);
  expect((await sanad.api(`${store}/orders/2013/payments`)).body.entries).toEqual([]);
  expect(await sanad.all(`${store}/refunds`, 'state=succeeded')).toMatchObject([
    { order_id: '3440000000000000017' },
  ]);
  expect(await sanad.all(`${store}/refunds`, 'state=unknown')).toMatchObject([{ order_id: '2004' }]);
  const sum = (amounts) => amounts.reduce((total, { amount }) => total + Math.round(amount * 100), 0);
  const monthAgo = new Date(Date.now() - 30 * 86_400_000).toISOString();
  // A shopper's order may come between two reads.
  await eventually(async () => {
    const carriers = (await sanad.api(`${store}/cod/carriers`)).body.data;
    for (const [stage, filter, field] of [
      ['due', 'state=due', 'amount'],
      ['collected', 'state=collected', 'outstanding'],
      ['overdue', 'state=overdue', 'outstanding'],
      ['remitted', `state=has_remittance&from=${monthAgo}`, 'remitted'],
    ])
      for (const { carrier, [stage]: total } of carriers) {
        const query = `limit=200&${filter}&carrier=${encodeURIComponent(carrier ?? 'none')}`;
        const rows = await sanad.all(`${store}/cod`, query);
        expect([stage, sum(rows.map((row) => row[field]))]).toEqual([stage, sum([total.amount])]);
      }
  });
  await sanad.process.stop();
  await sanad.start(['--demo']);
  expect(await sanad.cli('backfill')).toMatchObject({ code: 0 });
  // Shoppers' orders go on, and everything else is as it was.
  const isSent = ({ lines }) => !lines.some(({ sku }) => /HONEY|TEA/.test(sku));
  expect((await listed()).filter(isSent)).toEqual(orders.filter(isSent));
  await eventually(async () => expect((await listed()).length).toBeGreaterThan(orders.length));
  expect((await sanad.api('/v1/stores/1000001/sync')).body.state).toBe('in_sync');
  expect((await sanad.cli('shipments', 'show', '290000002001')).stdout).toMatch(
    /\(carrier\)\n[^]*Rule: higher_trust/,
  );
  await sanad.process.stop();
  await sanad.start();
  expect(await sanad.all('/v1/stores/1000001/orders')).toEqual([]);
}, 300_000);
