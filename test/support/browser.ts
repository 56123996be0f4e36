import { eventually } from '@sanad/testing';
import { readFileSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { ADMIN_KEY, Sanad } from './sanad';
import { Shop } from './stock';

export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 375, height: 700 };
export const STORE = '/stores/1000001';

const AXE = readFileSync(require.resolve('axe-core/axe.min.js'), 'utf8');

let browser;
afterAll(() => browser?.close());

/** The demo, as `npm start` runs it, and its store through the API. */
export async function startDemo() {
  const sanad = await new Sanad().start(['--demo']);
  return new Shop(sanad, '1000001');
}

/** One person at the console, in their language. */
export class Visitor {
  /** What the page threw, what its content policy stopped, and what it asked of anybody but the gateway. */
  faults = [];

  constructor(
    public url,
    public page,
    public language,
  ) {}

  static async arrives({ url }, language, viewport = DESKTOP) {
    browser ??= await chromium.launch({
      executablePath: process.env.SANAD_TEST_BROWSER,
      args: [
        '--disable-background-networking',
        '--disable-component-update',
        '--disable-quic',
        '--disable-gpu',
      ],
    });
    const page = await (await browser.newContext({ locale: language, viewport })).newPage();
    page.setDefaultTimeout(60_000);
    const visitor = new Visitor(url, page, language);
    page.on('pageerror', (error) => visitor.faults.push(error.message));
    page.on(
      'console',
      (line) => /Content Security Policy/.test(line.text()) && visitor.faults.push(line.text()),
    );
    await page.route(
      ({ origin }) => origin !== url,
      (route) => (visitor.faults.push(route.request().url()), route.abort()),
    );
    return visitor;
  }

  static async signedIn(sanad, language, viewport = DESKTOP, key = ADMIN_KEY) {
    const visitor = await Visitor.arrives(sanad, language, viewport);
    await visitor.opens('/');
    await visitor.page.getByLabel(visitor.says('Your key', 'مفتاحك')).fill(key);
    await visitor.page.keyboard.press('Enter');
    await visitor.sees(visitor.heading('Needs attention', 'يحتاج إلى متابعة'));
    return visitor;
  }

  says(en, ar = en) {
    return this.language === 'ar' ? ar : en;
  }

  /** Once the page has read all that it shows. */
  async opens(path) {
    await this.page.goto(`${this.url}/console${path}`);
    await this.settles();
  }

  async settles() {
    await this.page.waitForFunction(
      () => document.querySelector('h1, [role=alert]') && !document.querySelector('[aria-busy]'),
    );
  }

  heading(en, ar = en) {
    return this.page.getByRole('heading', { level: 1, name: this.says(en, ar) });
  }

  section(en, ar = en) {
    return this.page.getByRole('region', { name: this.says(en, ar), exact: true });
  }

  /** A list's item or a table's row that has these words. */
  entry(en, ar = en) {
    return this.page.locator('li, tr').filter({ hasText: this.says(en, ar) });
  }

  button(en, ar = en, within = this.page) {
    return within.getByRole('button', { name: this.says(en, ar), exact: true });
  }

  link(en, ar = en, within = this.page) {
    return within.getByRole('link', { name: this.says(en, ar), exact: true });
  }

  get dialog() {
    return this.page.getByRole('dialog');
  }

  get confirmation() {
    return this.dialog.locator('[type=submit]');
  }

  sees(locator) {
    return locator.first().waitFor();
  }

  seesNo(locator) {
    return locator.first().waitFor({ state: 'detached' });
  }

  reads(locator, words) {
    return eventually(async () => expect(await locator.first().innerText()).toMatch(words));
  }

  /** By the fields' names. A radio takes its value, and a checkbox true or false. */
  async fills(fields) {
    for (const [name, value] of Object.entries(fields)) {
      const field = this.dialog.locator(`[name="${name}"]`);
      const type = await field.first().evaluate((element) => element.type);
      if (type === 'radio') await field.and(this.page.locator(`[value="${value}"]`)).check();
      else if (type === 'checkbox') await field.setChecked(value);
      else if (type === 'select-one') await field.selectOption(value);
      else if (type === 'file')
        await field.setInputFiles({ name: 'file.csv', mimeType: 'text/csv', buffer: Buffer.from(value) });
      else await field.fill(value);
    }
  }

  /** Fails with the dialog's words if it is refused. */
  async confirms(fields = {}) {
    await this.fills(fields);
    // An earlier try's refusal stays on the page for a moment after the click.
    const earlier = await this.dialog.getByRole('alert').elementHandles();
    await this.confirmation.click();
    await this.page.waitForFunction(
      (earlier) =>
        !document.querySelector('[role=dialog]') ||
        [...document.querySelectorAll('[role=dialog] [role=alert]')].some(
          (element) => !earlier.includes(element),
        ),
      earlier,
    );
    expect(await this.dialog.allInnerTexts()).toEqual([]);
  }

  async does(button, fields = {}) {
    await button.click();
    await this.confirms(fields);
  }

  /** Tabs on until the keyboard is there. */
  async tabsTo(locator) {
    await this.sees(locator);
    for (let presses = 0; presses < 100; presses++) {
      if (await locator.evaluate((element) => element === document.activeElement)) return;
      await this.page.keyboard.press('Tab');
    }
    throw new Error(`Tab never reaches ${locator}`);
  }

  /** axe's serious and critical violations, and a page that is wider than the screen. */
  async barriers() {
    if (!(await this.page.evaluate('"axe" in window'))) await this.page.evaluate(AXE);
    const { violations } = await this.page.evaluate('axe.run({ resultTypes: ["violations"] })');
    const isTooWide = await this.page.evaluate('document.documentElement.scrollWidth > innerWidth');
    return violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary}`)
      .concat(isTooWide ? 'The page scrolls sideways' : []);
  }

  async leaves() {
    await this.page.context().close();
    expect(this.faults).toEqual([]);
  }
}
