import { eventually } from '@sanad/testing';
import { aWorkbookOf, rowsFrom } from '@sanad/testing/workbook';
import { encode } from 'iconv-lite';
import { randomUUID } from 'node:crypto';
import { PHONE, Visitor } from '../support/browser';
import { ADMIN_KEY, Sanad, send } from '../support/sanad';
import { Shop } from '../support/stock';

let sanad;
let shop;
let store;
let me;

const sar = (amount) => ({ amount, currency: 'SAR' });

/** Paid at the door, so it is confirmed with no provider. */
async function anOrder(more = {}) {
  const lines = [{ item: 'dates', name: 'تمر', quantity: 1, unit_price: sar('1250.50') }];
  const { id } = await shop.does('/orders', { currency: 'SAR', lines, payment: { method: 'cod' }, ...more });
  await sanad.order(shop.id, id, { states: { commercial: 'confirmed', fulfillment: 'allocated' } });
  await sanad.settled();
  return id;
}

beforeAll(async () => {
  sanad = await new Sanad().start();
  me = await Visitor.signedIn(sanad, 'ar');
});
afterAll(() => me.leaves());

it('says what to do while there is no store, and shows one as soon as there is', async () => {
  await me.reads(me.section('المتاجر'), 'لا يوجد متجر بعد. ثبّت تطبيقك');
  shop = await Shop.open(sanad);
  store = `/stores/${shop.id}`;
  await me.reads(me.section('المتاجر'), /غير مربوط\s+اربط المتجر/);
  await shop.move('dates', 100);
});

it('needs under 400 KB of script, as it is sent, for the first page', async () => {
  const visitor = await Visitor.signedIn(sanad, 'en');
  await visitor.settles();
  const scripts = await visitor.page.evaluate(() =>
    performance
      .getEntriesByType('resource')
      .flatMap(({ name, encodedBodySize }) => (name.endsWith('.js') ? encodedBodySize : [])),
  );
  const bytes = scripts.reduce((sum, size) => sum + size, 0);
  expect(bytes).toBeGreaterThan(50_000);
  expect(bytes).toBeLessThan(400_000);
  await visitor.leaves();
});

it('keeps markup and direction marks as text, and ids, phones and amounts left to right', async () => {
  const markup = '<img src=x onerror="document.title=1">';
  const customer = { name: `\u2069\u202Eسارة ${markup} abc`, phone: '+966 50 000 0001' };
  await me.opens(`${store}/orders/${await anOrder({ customer, reference: '77-AB-1' })}`);
  await me.reads(me.section('العميل'), `\nسارة ${markup} abc`);
  expect(await me.page.locator('main img').count()).toBe(0);

  /** Wherever the page has these words, each letter is drawn to the right of the one before. */
  const runsLeftToRight = (words) =>
    me.page.evaluate((wanted) => {
      const texts = document.createTreeWalker(document.querySelector('main'), NodeFilter.SHOW_TEXT);
      const verdicts = [];
      while (texts.nextNode()) {
        const start = texts.currentNode.data.indexOf(wanted);
        if (start < 0) continue;
        const lefts = [...wanted].map((_letter, at) => {
          const range = new Range();
          range.setStart(texts.currentNode, start + at);
          range.setEnd(texts.currentNode, start + at + 1);
          return range.getBoundingClientRect().left;
        });
        verdicts.push(lefts.every((left, at) => at === 0 || left > lefts[at - 1]));
      }
      return [...new Set(verdicts)];
    }, words);
  for (const words of ['abc', customer.phone, '77-AB-1', '1,250.50 SAR', '1250.50 SAR'])
    expect([words, await runsLeftToRight(words)]).toEqual([words, [true]]);
});

it('acts once on a double click, and on a retry after a lost reply', async () => {
  const onHand = async () => (await shop.get('/stock?item=dates')).data[0].on_hand;
  const before = await onHand();
  await me.opens(`${store}/stock/balance?item=dates&location=main`);
  const sent = [];
  await me.page.route('**/stock/movements', async (route) => {
    const response = await route.fetch();
    await (sent.push(route.request().headers()['idempotency-key']) === 2
      ? route.abort()
      : route.fulfill({ response }));
  });
  await me.button('سجّل حركة').dblclick();
  await me.fills({ reason: 'receipt', units: '٥' });
  await me.confirmation.dblclick();
  await me.seesNo(me.dialog);
  expect([sent.length, await onHand()]).toEqual([1, before + 5]);

  await me.button('سجّل حركة').click();
  await me.fills({ reason: 'damage', units: '2' });
  await me.confirmation.click();
  await me.reads(me.dialog.getByRole('alert'), 'لم يصل رد');
  await me.confirms();
  expect([new Set(sent).size, sent.length, await onHand()]).toEqual([2, 3, before + 3]);
  await me.page.unroute('**/stock/movements');
});

it('asks before it repeats what a dialog that was closed has done', async () => {
  const onHand = async () => (await shop.get('/stock?item=dates')).data[0].on_hand;
  const before = await onHand();
  await me.opens(`${store}/stock/balance?item=dates&location=main`);
  for (const reference of ['', 'GRN-7']) {
    const receipt = { reason: 'receipt', units: '3', reference };
    await me.does(me.button('سجّل حركة'), receipt);
    await me.button('سجّل حركة').click();
    await me.fills(receipt);
    await me.confirmation.click();
    await me.reads(me.dialog.getByRole('alert'), /سبق تنفيذ هذا نفسه[^]*المرة الأولى/);
    await me.confirms({ again: true });
  }
  expect(await onHand()).toBe(before + 12);
});

it('gives a stale page the conflict and the new state', async () => {
  const id = await anOrder();
  await me.opens(`${store}/orders/${id}`);
  await me.button('ألغِ الطلب').click();
  await shop.orders({ id }, 'hold');
  // The page behind the dialog catches up, and the dialog still sends the version that was agreed to.
  await me.sees(me.page.locator('main button', { hasText: 'ارفع التعليق' }));
  await me.fills({ reason: 'مكرر' });
  await me.confirmation.click();
  await me.reads(me.dialog.getByRole('alert'), /تغيّر هذا منذ أن فتحته[^]*وضعه الآن:\s*معلّق/);
  expect(await me.confirmation.count()).toBe(0);
  expect((await shop.get(`/orders/${id}/handling`)).requests).toEqual([]);

  await me.opens(`${store}/settings/policies`);
  await me.button('عدّل السياسة', undefined, me.section('الدفع عند الاستلام')).click();
  await shop.does('/cod/policy', { overdue_days: 30 }, 'PUT');
  await me.fills({ overdue_days: '7' });
  await me.confirmation.click();
  await me.reads(me.dialog.getByRole('alert'), 'تغيّر هذا منذ أن فتحته');
  expect(await shop.get('/cod/policy')).toMatchObject({ overdue_days: 30 });

  await me.opens(`${store}/settings`);
  await me.button('عدّل المتجر').click();
  await shop.does('', { timezone: 'Asia/Kuwait' }, 'PATCH');
  await me.fills({ name: 'اسم آخر' });
  await me.confirmation.click();
  await me.reads(me.dialog.getByRole('alert'), 'تغيّر هذا منذ أن فتحته');
  expect(await shop.get('')).toMatchObject({ timezone: 'Asia/Kuwait' });
  await shop.does('', { timezone: null }, 'PATCH');

  // Its own change, whose reply was lost, is no conflict.
  await me.opens(`${store}/settings/policies`);
  await me.button('عدّل السياسة', undefined, me.section('الدفع عند الاستلام')).click();
  await me.page.route('**/cod/policy', (route) =>
    route.request().method() === 'PUT' ? route.fetch().then(() => route.abort()) : route.continue(),
  );
  await me.fills({ overdue_days: '7' });
  await me.confirmation.click();
  await me.reads(me.dialog.getByRole('alert'), 'لم يصل رد');
  await me.page.unroute('**/cod/policy');
  await me.confirms();
  expect(await shop.get('/cod/policy')).toMatchObject({ overdue_days: 7, version: 2 });
});

it('lets an invited person get their own key, and not the inviter', async () => {
  await shop.does('/users', { name: 'نور', role: 'finance' });
  await me.opens(`${store}/settings/access`);
  await me.button('ادعُ', undefined, me.entry('نور')).click();
  await me.confirmation.click();
  const page = (await me.dialog.getByLabel('الرابط').inputValue()).split('/console')[1];
  await me.opens(page);
  await me.button('اقبل الدعوة').click();
  await me.reads(me.page.getByRole('alert'), /^لا يمكن تنفيذ هذا.*وهذه الدعوة لشخص آخر/s);

  const noor = await Visitor.arrives(sanad, 'en');
  await noor.opens(page);
  await noor.button('Accept the invitation').click();
  expect(await noor.page.getByLabel('Your key').inputValue()).toMatch(/^sanad_/);
  expect(await noor.barriers()).toEqual([]);
  await noor.button('I have saved it. Sign in').click();
  await noor.sees(noor.heading('Needs attention'));
  await noor.button('Sign out').click();
  await noor.sees(noor.heading('Sign in'));
  await noor.leaves();
});

it('says that it is loading, that it has failed, and how old what it still shows is', async () => {
  const list = /\/v1\/stores\/\d+\/orders\?/;
  let fail;
  const failed = new Promise((resolve) => (fail = resolve));
  await me.page.route(list, (route) => failed.then(() => route.abort()));
  await me.page.goto(`${sanad.url}/console${store}/orders`);
  await me.sees(me.heading('الطلبات'));
  await me.reads(me.page.locator('[aria-busy]'), 'جارٍ التحميل');
  fail();
  await me.reads(me.page.getByRole('alert'), 'سند لا يرد. تحقق من اتصالك');
  await me.page.unroute(list);
  await me.sees(me.link('77-AB-1'));

  await me.page.route(list, (route) => route.abort());
  await me.sees(me.page.getByText('تعذّر التحديث'));
  expect(await me.link('77-AB-1').count()).toBe(1);
  await me.page.unroute(list);

  await me.page.getByRole('searchbox').fill('#٧٧-ab-1');
  await eventually(async () => expect(await me.page.locator('tbody tr').count()).toBe(1));
  await me.page.getByLabel('الشحن').selectOption('delivered');
  await me.sees(me.page.getByText('لا يوجد طلب مطابق'));
});

it('previews a count from a file, names a bad row, and applies only what was confirmed', async () => {
  await shop.move('coffee', 10);
  const onHand = async () => (await shop.get('/stock?item=coffee')).data[0].on_hand;
  await me.opens(`${store}/stock/counts`);
  await me.button('استورد جردًا').click();
  await me.fills({ file: 'جرد ديسمبر\n\nمعرف الصنف;الكمية\ncoffee;كثير\n' });
  await me.confirmation.click();
  await me.reads(me.dialog.getByRole('alert'), /لم يُستورد الملف[^]*Row 4: quantity/);
  await me.fills({ file: 'جرد ديسمبر\n\nمعرف الصنف;الكمية\ncoffee;١٢\n' });
  await me.confirmation.dblclick();
  await me.reads(me.dialog.locator('tbody'), /4\s+coffee\s+فرع main\s+10\s+12/);
  expect([await onHand(), await me.barriers()]).toEqual([10, []]);
  await me.confirms();
  expect(await onHand()).toBe(12);
  await me.page.locator('tbody a').click();
  await me.reads(me.page.locator('main'), /جرد المخزون\s+تم التطبيق/);
  expect(await me.barriers()).toEqual([]);
});

it("asks which of a file's columns is meant, and says which it read", async () => {
  await shop.move('cocoa', 10);
  await me.opens(`${store}/stock/counts`);
  await me.button('استورد جردًا').click();
  await me.fills({ file: encode('معرف الصنف,الرصيد,الجرد,الكمية الفعلية\ncocoa,10,7,8', 'windows-1256') });
  await me.confirmation.click();
  await me.sees(me.dialog.getByRole('radio', { name: 'الكمية الفعلية' }));
  expect(await me.barriers()).toEqual([]);
  await me.fills({ answer: 'الكمية الفعلية' });
  await me.confirmation.click();
  await me.reads(me.dialog, /الكمية المعدودة\s+الكمية الفعلية\s+لم تُقرأ: الرصيد، الجرد/);
  await me.confirms();
  expect(await shop.level('cocoa')).toMatchObject({ on_hand: 8 });
});

it('asks which sheets of a statement to read, and shows what it would record', async () => {
  const sheet = (amount) => rowsFrom(`AWB,COD Amt (SAR)\n1000001,${amount}`);
  await me.opens(`${store}/cod`);
  await me.button('ارفع كشفًا').click();
  await me.fills({ file: aWorkbookOf({ March: sheet(100), April: sheet(20), Fees: sheet(5) }) });
  await me.confirmation.click();
  for (const name of ['March', 'April']) await me.dialog.getByRole('checkbox', { name }).check();
  await me.confirmation.click();
  await me.reads(me.dialog, /أوراق لم تُقرأ: Fees[^]*SAR 120.00/);
  expect([await shop.all('/cod/statements'), await me.barriers()]).toEqual([[], []]);
  await me.confirms();
  expect(await shop.all('/cod/statements')).toHaveLength(1);
});

it('asks when an edited export was counted', async () => {
  await shop.move('mint', 7);
  await me.opens(`${store}/stock/counts`);
  await me.button('استورد جردًا').click();
  await me.fills({ file: 'item,on_hand,exported\nmint,9,10 at 2026-01-01T00:00:00.000Z' });
  await me.confirmation.click();
  await me.dialog.getByRole('radio', { name: 'الآن' }).check();
  await me.confirmation.click();
  await me.reads(me.dialog.locator('tbody'), /mint\s+فرع main\s+7\s+9/);
  await me.confirms();
  expect(await shop.level('mint')).toMatchObject({ on_hand: 9 });
});

it("keeps a phone's menu from the keyboard until it is opened, and signs out", async () => {
  const visitor = await Visitor.signedIn(sanad, 'en', PHONE);
  const isInMenu = () => visitor.page.evaluate('Boolean(document.activeElement.closest("nav"))');
  await visitor.tabsTo(visitor.button('العربية'));
  await visitor.page.keyboard.press('Tab');
  expect(await isInMenu()).toBe(false);
  await visitor.button('Menu').press('Enter');
  await visitor.tabsTo(visitor.button('Sign out'));
  await visitor.page.keyboard.press('Enter');
  await visitor.button('العربية').click();
  await visitor.sees(visitor.heading('تسجيل الدخول'));
  await visitor.leaves();
});

describe('a session', () => {
  const OWN_PAGE = { 'x-requested-with': 'sanad', 'content-type': 'application/json' };
  const signIn = (proof, headers = OWN_PAGE) =>
    send(`${sanad.url}/v1/session`, { method: 'POST', body: JSON.stringify(proof), headers });
  const cookieOf = async (proof) => (await signIn(proof)).headers.get('set-cookie').split(';')[0];
  const whoIs = (cookie) => send(`${sanad.url}/v1/me`, { headers: { cookie } });
  const linkFor = async (key) =>
    (
      await sanad.api('/v1/sign-in-links', { method: 'POST', headers: { authorization: `Bearer ${key}` } })
    ).body.path.split('#')[1];

  it('is in a cookie that no script or other site gets, and that is Secure behind HTTPS', async () => {
    const flags = async (headers) =>
      (await signIn({ key: ADMIN_KEY }, headers)).headers.get('set-cookie').split('; ').slice(1).sort();
    const always = ['HttpOnly', 'Max-Age=43200', 'Path=/v1', 'SameSite=Strict'];
    expect(await flags(OWN_PAGE)).toEqual(always);
    expect(await flags({ ...OWN_PAGE, origin: 'https://sanad.test' })).toEqual([...always, 'Secure']);
    const policy = (await send(`${sanad.url}/console/`, {})).headers.get('content-security-policy');
    expect(policy).toMatch(/^default-src 'none'; script-src 'self'; .*frame-ancestors 'none'$/);
    expect(policy).not.toContain('unsafe');
  });

  it("takes no write from another origin's page", async () => {
    const cookie = await cookieOf({ key: ADMIN_KEY });
    const rename = async (headers) =>
      (
        await send(`${sanad.url}/v1${store}`, {
          method: 'PATCH',
          body: '{"name":"B"}',
          headers: { cookie, 'content-type': 'application/json', ...headers },
        })
      ).status;
    expect(await rename({})).toBe(403);
    expect(await rename({ ...OWN_PAGE, 'sec-fetch-site': 'same-site' })).toBe(403);
    expect((await signIn({ key: ADMIN_KEY }, { 'content-type': 'application/json' })).status).toBe(403);
    const preflight = await send(`${sanad.url}/v1${store}`, {
      method: 'OPTIONS',
      headers: { origin: 'http://127.0.0.1:1', 'access-control-request-headers': 'x-requested-with' },
    });
    expect(preflight.headers.get('access-control-allow-origin')).toBeNull();
    expect(await rename({ ...OWN_PAGE, 'sec-fetch-site': 'same-origin' })).toBe(200);
  });

  it('ends with a sign-out, its key or its time, and is stored only as a digest', async () => {
    const { id, secret } = await shop.does('/keys', { name: 'Desk', role: 'agent' });
    const [out, late, revoked] = [
      await cookieOf({ key: secret }),
      await cookieOf({ key: secret }),
      await cookieOf({ link: await linkFor(secret) }),
    ];
    expect((await whoIs(revoked)).body).toMatchObject({ name: 'Desk', store: shop.id });
    expect(await sanad.everythingStored()).not.toContain(revoked.split('=')[1]);
    const asSession = { method: 'POST', headers: { cookie: out, 'x-requested-with': 'sanad' } };
    expect((await send(`${sanad.url}/v1/sign-in-links`, asSession)).status).toBe(403);

    await send(`${sanad.url}/v1/session`, { ...asSession, method: 'DELETE' });
    await sanad.sql(
      'gateway',
      'UPDATE sessions SET expires_at = now() WHERE expires_at = (SELECT min(expires_at) FROM sessions WHERE key_hash IS NOT NULL)',
    );
    expect([(await whoIs(out)).status, (await whoIs(late)).status, (await whoIs(revoked)).status]).toEqual([
      401, 401, 200,
    ]);
    const unused = await linkFor(secret);
    expect((await whoIs(`sanad_session=${unused}`)).status).toBe(401);
    await shop.does(`/keys/${id}`, {}, 'DELETE');
    expect([(await whoIs(revoked)).status, (await signIn({ link: unused })).status]).toEqual([401, 401]);
  });

  it('is opened once by a link from `sanad console`, however many try at once', async () => {
    const link = (await sanad.cli('console')).stdout.trim().split('#')[1];
    const replies = await Promise.all([1, 2, 3].map(() => signIn({ link })));
    expect(replies.map(({ status }) => status).sort()).toEqual([204, 401, 401]);
  });

  it('limits the failures from an address, and still opens for the right key', async () => {
    const replies = await Promise.all(Array.from({ length: 20 }, () => signIn({ key: randomUUID() })));
    // Three have failed above.
    expect(replies.filter(({ status }) => status === 401)).toHaveLength(7);
    const refusal = await signIn({ key: randomUUID() });
    expect([refusal.status, Number(refusal.headers.get('retry-after')) > 0]).toEqual([429, true]);
    expect((await signIn({ key: ADMIN_KEY })).status).toBe(204);
  });
});
