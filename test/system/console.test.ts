import { eventually, sized } from '@sanad/testing';
import { addDays, monthOf } from '@sanad/time';
import { text } from 'node:stream/consumers';
import { DESKTOP, PHONE, startDemo, STORE, Visitor } from '../support/browser';
import { riyadhDay } from '../support/salla';
import { stopAll } from '../support/sanad';

describe.each(['en', 'ar'])('the console of the demo, in %s', (language) => {
  let shop;
  let me;
  const openKinds = async () => (await shop.all('/discrepancies')).map(({ kind }) => kind);
  const clears = (kind) => eventually(async () => expect(await openKinds()).not.toContain(kind));
  const goesHome = () =>
    me.link('Needs attention', 'يحتاج إلى متابعة', me.page.getByRole('navigation')).click();

  beforeAll(async () => {
    shop = await startDemo();
    me = await Visitor.arrives(shop.sanad, language);
  }, 240_000);
  afterAll(async () => {
    await me.leaves();
    await stopAll();
  });

  it('keeps out of the database that the environment names', async () => {
    await expect(shop.sanad.sql('orders', 'SELECT 1')).rejects.toThrow('does not exist');
  });

  it('signs in by the printed link, which works once', async () => {
    const [link] = await eventually(() => [.../http\S+sign-in#\S+/.exec(shop.sanad.process.stdout)]);
    await me.page.goto(link);
    await me.sees(me.heading('Needs attention', 'يحتاج إلى متابعة'));
    expect(
      await me.page.evaluate('[document.dir, document.documentElement.lang, document.cookie, location.hash]'),
    ).toEqual([me.says('ltr', 'rtl'), language, '', '']);
    await me.reads(me.section('Stores', 'المتاجر'), me.says('In sync', 'متزامن'));

    const second = await Visitor.arrives(shop.sanad, language);
    await second.page.goto(link);
    await second.reads(second.page.getByRole('alert'), me.says('has been used', 'استُخدم هذا الرابط'));
    expect(await second.barriers()).toEqual([]);
    await second.leaves();
  });

  it.each(sized([language === 'en' ? DESKTOP : PHONE], [DESKTOP, PHONE]))(
    'has no serious barrier on any page at %j, and asks for no more than a page of any list',
    async (viewport) => {
      const idIn = async (list) => (await shop.get(list)).data[0].id;
      const [problem] = await shop.all('/discrepancies');
      const [letter] = await shop.sanad.all('/v1/services/backfill/dead-letters');
      const pages = [
        ...[
          '/',
          `/discrepancies/${problem.id}`,
          `/discrepancies/causes/${problem.cause}`,
          '/dead-letters',
          `/dead-letters/backfill/${letter.id}`,
          '/status',
          '/nowhere',
        ],
        ...[
          ...['/orders', '/orders/2001', '/orders/2009', '/orders/2010/move', '/orders/0'],
          ...['/stock', '/stock/balance?item=9005&location=500100', '/stock/unmatched', '/stock/counts'],
          ...['/relocations', `/relocations/${await idIn('/relocations')}`],
          ...['/shipments', `/shipments/${await idIn('/shipments?order_id=2001')}`],
          ...['/cod', `/cod/statements/${await idIn('/cod/statements')}`, '/backfills', '/books'],
          ...['', '/automation', '/policies', '/carriers', '/access'].map((part) => `/settings${part}`),
          '/orders/2012',
        ].map((path) => STORE + path),
      ];
      const sizes = [];
      const count = async (reply) => sizes.push((await reply.json().catch(() => null))?.data?.length ?? 0);
      me.page.on('response', count);
      await me.page.setViewportSize(viewport);
      const found = [];
      // A quick run shares the pages out between the two languages.
      for (const path of pages.filter((_path, at) => sized(0, 1) || at % 2 === Number(language === 'ar'))) {
        // As a link would, so that the scripts are loaded once.
        await me.page.evaluate((to) => history.pushState(null, '', to), `/console${path}`);
        await me.settles();
        const alerts = await me.page.getByRole('alert').count();
        expect([path, alerts]).toEqual([path, path.endsWith('/orders/0') ? 1 : 0]);
        found.push(...(await me.barriers()).map((barrier) => `${path}: ${barrier}`));
      }
      await me.page.setViewportSize(DESKTOP);
      me.page.off('response', count);
      expect(found).toEqual([]);
      expect(Math.max(...sizes)).toBe(25);
    },
    300_000,
  );

  it('finds a stuck order, says why, fixes it by keyboard alone, and sees it clear', async () => {
    await me.opens('/');
    const stuck = me.entry("Salla has refused a parcel's label", 'رفضت سلة إصدار بوليصة الطرد');
    await me.tabsTo(me.link('Open the order', 'افتح الطلب', stuck));
    await me.page.keyboard.press('Enter');
    const sentence = me.page.locator('[aria-live=polite]');
    await me.reads(
      sentence,
      me.says(/is on hold.*because Salla has refused a parcel's label/, /معلّق.*رفضت سلة إصدار بوليصة الطرد/),
    );
    await me.reads(me.section('Needs attention', 'يحتاج إلى متابعة'), 'رصيد محفظة الشحن غير كافٍ');

    await me.tabsTo(me.button('Apply the fix', 'طبّق الحل'));
    await me.page.keyboard.press('Enter');
    await me.tabsTo(me.confirmation);
    expect(await me.barriers()).toEqual([]);
    await me.page.keyboard.press('Enter');
    await me.reads(sentence, me.says('has shipped', 'تم شحنه'));
    await me.reads(me.section('What happened', 'ما حدث'), me.says('Operator', 'المشغّل'));
    await goesHome();
    await me.sees(me.entry('The customer is owed a refund', 'للعميل مبلغ مستحق الاسترداد'));
    await me.seesNo(stuck);
  });

  it('reviews a relocation beside its evidence', async () => {
    const doubt = me.entry("Salla has not confirmed the order's move", 'لم تؤكد سلة نقل الطلب');
    await me.link('Open the relocation', 'افتح عملية النقل', doubt).click();
    await me.reads(me.entry("The order's branch", 'فرع الطلب'), /مستودع الرياض\s+مستودع الرياض/);
    await me.reads(me.section('Where it could go now', 'الفروع الممكنة الآن'), /1\. فرع جدة/);
    await me.does(me.button('Say where it is', 'حدّد مكان الطلب'), {
      moved: 'false',
      reason: 'راجعت لوحة سلة',
    });
    await me.sees(me.button('Close the relocation', 'أغلق العملية'));
    expect(await shop.all('/relocations', 'order_id=2008')).toMatchObject([
      { state: 'reviewed', moved: false, detail: 'راجعت لوحة سلة' },
    ]);
    await clears('relocation_needs_review');
  });

  it('settles a pickup conflict', async () => {
    await goesHome();
    await me
      .link('Open the shipment', 'افتح الشحنة', me.entry('Reports disagree on a shipment', 'تختلف المصادر'))
      .click();
    const warehouse = me.page.getByRole('group', { name: me.says('Warehouse', 'المستودع') });
    await me.does(me.button('Uphold this time', 'اعتمد هذا الوقت', warehouse), {
      reason: 'The gate log agrees',
    });
    await me.seesNo(me.section('Two times of pickup', 'وقتان للاستلام'));
    expect(await shop.all('/shipments', 'order_id=2001')).toMatchObject([{ pickup_source: 'warehouse' }]);
    await clears('custody_conflict');
  });

  it('shows what a customer is owed and an order option, and offers no reversal of a card payment', async () => {
    await me.opens(`${STORE}/orders/2012`);
    await me.reads(
      me.page.locator('.notice'),
      me.says('Owed to the customer: 69.00 SAR', 'مستحق للعميل: 69.00 SAR'),
    );
    await me.sees(me.entry('Order option', 'خيار للطلب'));
    const card = me
      .section('Money', 'المدفوعات')
      .getByRole('row')
      .filter({ hasText: /2[49]9\.00 SAR/ });
    await me.sees(card);
    expect(await card.getByRole('button').count()).toBe(0);
  });

  it("links a carrier's total to the orders that add up to it", async () => {
    await me.opens(`${STORE}/cod`);
    await me.link('15.00 SAR', undefined, me.section('By carrier', 'حسب شركة الشحن')).click();
    const rows = me.section('Orders', 'الطلبات').locator('tbody');
    await me.reads(rows, /^[^]*290000002105[^]*15\.00 SAR/);
    await me.seesNo(rows.getByText('290000002106'));
  });

  it('lets the finance role read the VAT return, download the books and close a month', async () => {
    const user = await shop.does('/users', { name: 'هند', role: 'finance' });
    const { secret } = await shop.does('/keys', { user_id: user.id });
    const her = await Visitor.signedIn(shop.sanad, language, DESKTOP, secret);
    // An older month may have orders whose details the demo has not read, and then cannot be closed.
    const month = monthOf(addDays(`${monthOf(riyadhDay(Date.now()))}-01`, -1));
    const [{ date, order_id, vat }] = (await shop.get(`/books/documents?from=${month}-01`)).data;
    await her.opens(`${STORE}/books?from=${date}&to=${date}`);
    const { vat_return } = await shop.get(`/books/vat?from=${date}&to=${date}`);
    await her.reads(her.section('VAT return', 'الإقرار الضريبي'), `${vat_return[0].vat.amount} SAR`);
    const documents = her.section('Invoices and credit notes', 'الفواتير والإشعارات الدائنة');
    await her.reads(documents, `${vat.amount} SAR`);
    await her.sees(documents.locator(`a[href$="/orders/${order_id}"]`).first());
    const download = her.page.waitForEvent('download');
    await her.link('Invoice lines as CSV', 'بنود الفواتير CSV').click();
    expect(await text(await (await download).createReadStream())).toContain(`${date},${order_id}-1,invoice`);

    await her.opens(`${STORE}/orders/2012`);
    const day = `${month}-15`;
    await her.does(her.button('Record a refund', 'سجّل استردادًا'), {
      amount: '1',
      reference: 'TR-9',
      day,
      reason: 'Paid back',
    });
    expect((await shop.get('/orders/2012/payments')).entries.at(-1).occurred_at).toBe(
      `${month}-14T21:00:00.000Z`,
    );

    await her.opens(`${STORE}/books?month=${month}`);
    await her.does(her.button('Close the month', 'أقفل الشهر'));
    await her.reads(her.page.getByRole('main'), her.says('Closed by', 'أقفله'));
    expect(await shop.all('/books/closings')).toMatchObject([{ month, actor: 'هند' }]);
    await her.leaves();
  });

  it('replays a dead letter', async () => {
    await me.link('Dead letters', 'الرسائل المتعثرة').click();
    const letter = me.entry('data.amounts.total is not a decimal number');
    await me.does(me.button('Replay', 'أعد المعالجة', letter));
    await me.sees(me.page.getByText(me.says('No message is parked', 'لا توجد رسائل متوقفة')));
    await clears('dead_letter');
  });

  it('refuses a viewer, and somebody who has just become one', async () => {
    const user = await shop.does('/users', { name: 'ليلى', role: 'agent' });
    const { secret } = await shop.does('/keys', { user_id: user.id });
    const her = await Visitor.signedIn(shop.sanad, language, DESKTOP, secret);
    await her.opens(`${STORE}/orders/2002`);
    await her.button('Hold', 'علّق الطلب').click();
    await shop.does(`/users/${user.id}/role`, { role: 'viewer' }, 'PUT');
    await her.fills({ reason: 'Checking' });
    await her.confirmation.click();
    const refusal = her.says('Your role does not allow this', 'دورك لا يسمح بهذا');
    await her.reads(her.dialog.getByRole('alert'), refusal);
    expect((await shop.get('/orders/2002/handling')).holds).toEqual([]);

    await her.page.keyboard.press('Escape');
    await her.reads(
      her.section('What you can do now', 'ما يمكنك فعله الآن'),
      her.says('Your role allows no command', 'لا يسمح دورك بأي إجراء'),
    );
    await her.reads(her.section('Customer', 'العميل'), her.says('does not show', 'لا يعرض دورك'));
    expect(await her.page.getByRole('main').getByRole('button').allInnerTexts()).toEqual([]);
    for (const path of ['/dead-letters', `${STORE}/settings/access`]) {
      await her.opens(path);
      await her.reads(her.page.getByRole('alert'), refusal);
    }
    await shop.does(`/users/${user.id}`, {}, 'DELETE');
    await her.sees(her.heading('Sign in', 'تسجيل الدخول'));
    await her.leaves();
  });
});
