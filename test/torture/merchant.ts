import { Diary, type Party, PublicApi } from '@sanad/judge';
import { ReferenceProvider, serveOverHttp } from '@sanad/payment-provider';
import {
  CATALOGUE,
  DAY_MS,
  MAIN_BRANCH,
  Random,
  type SallaSimulator,
  type SimulatedOrder,
  type SimulatedStore,
} from '@sanad/salla-simulator';
import { Operator } from './operator';
import { drawReadings } from './readings';
import { SECRET } from './rig';

export const [RIYADH, JEDDAH] = [String(MAIN_BRANCH), '500200'];
export const HOT_ITEM = 'gift-box';

const PUSHED = { id: 9100, sku: 'SAFFRON', name: 'زعفران', halalas: 9_900 };
const UNITS = 5_000;
const PAST_ORDERS = 15;

/** One store, its people and its payment provider. Every store's orders have the same ids, and other contents. */
export class Merchant {
  readonly store: SimulatedStore;
  readonly diary: Diary;
  readonly operator: Operator;
  private readonly provider = new ReferenceProvider('default');
  private readonly own: Partial<SimulatedOrder>;

  constructor(
    simulator: SallaSimulator,
    seed: number,
    place: number,
    private readonly url: string,
    complain: (text: string) => void,
    private readonly signal: AbortSignal,
  ) {
    const id = String(7_000_001 + place);
    const readings = drawReadings(new Random(`${seed} readings ${id}`));
    const store = (this.store = simulator.addStore({ id, callsPerMinute: 60_000, readings }));
    store.stock.queueMs = 1_000;
    for (const product of [...CATALOGUE, PUSHED])
      for (const branch of store.branches) store.stock.set(product, branch.id, UNITS);
    const customerName = `عميل${id}`;
    this.own = { customerName, discount: 100 * place };
    store.addHistory(PAST_ORDERS, Date.now() - 25 * DAY_MS, Date.now(), this.own);

    const pushed = { item: String(PUSHED.id), location: RIYADH, atFirst: UNITS };
    const stockOwner = place === 0 ? 'ledger' : 'salla';
    this.diary = new Diary(
      store,
      { stockOwner, customerName, hotItem: HOT_ITEM, pushed },
      this.provider.payments,
    );
    this.diary.noteHistory();
    this.operator = new Operator(`${url}/v1/stores/${id}`, complain, signal);
  }

  /** Installs the app, and gives what the judge needs once the store's stock is in. */
  async open(admin: Operator): Promise<Party> {
    const { store, operator, diary, url } = this;
    const { stockOwner } = diary.facts;
    await admin.asks('POST', '/v1/stores', { id: store.id, name: store.name, stock_owner: stockOwner });
    await operator.asks('PATCH', '', { automation: { pickup: true, stock: stockOwner === 'ledger' } });
    await store.install();
    const balances = store.stock.products.length * store.branches.length;
    if (!(await operator.sees('/stock', ({ data }: { data: [] }) => data.length >= balances, 120_000)))
      throw new Error(`The stock of store ${store.id} was never read`);
    // Most readings leave differences, which would stop every relocation at its preflight.
    await operator.asks('PUT', '/relocation-policy', { tolerated_units: 1_000 });
    await this.receives(HOT_ITEM, 6, 'opening');

    const gateway = { url, key: SECRET, storeId: store.id };
    void serveOverHttp(this.provider, gateway, this.signal, () => undefined);
    const key = await operator.asks<{ secret: string }>('POST', '/keys', { name: 'judge', role: 'admin' });
    return { diary, api: new PublicApi(url, key?.secret ?? '') };
  }

  sells(changes: Partial<SimulatedOrder> = {}): SimulatedOrder {
    return this.store.place({ ...this.own, ...changes });
  }

  async receives(item: string, units: number, reference: string): Promise<void> {
    const receipt = { item, location: RIYADH, delta: units, reason: 'receipt', reference };
    if (await this.operator.asks('POST', '/stock/movements', receipt))
      this.diary.accepted.push({ kind: 'receipt', id: reference, item, location: RIYADH, units });
  }

  /** Has Sanad compare all of its own services, which puts any difference in the queue. */
  async reconciles(): Promise<void> {
    const run = await this.operator.asks('POST', '/reconciliations', { scope: 'full' });
    const isDone = ({ state }: { state: string }): boolean => state === 'completed';
    if (!run || !(await this.operator.sees(`/reconciliations/${run.id}`, isDone, 60_000)))
      throw new Error(`The reconciliation of store ${this.store.id} did not complete`);
  }

  /** A refresh that is cut short can spend the token, and only the merchant can fix that. True if they had to. */
  async reinstallsIfAsked(): Promise<boolean> {
    const shown = await this.operator.asks<{ connection: { state: string } }>('GET', '');
    const isAsked = shown?.connection.state === 'needs_authorization' && !this.store.installation.revoked;
    if (isAsked) await this.store.install();
    return isAsked;
  }
}
