import { eventually } from '@sanad/testing';

const TOPICS = {
  stock: ['orders', 'sanad.inventory.commands'],
  parcels: ['orders', 'sanad.shipments.commands'],
  reservations: ['inventory', 'sanad.inventory.events'],
  shipments: ['shipments', 'sanad.shipments.events'],
  findings: ['orders', 'sanad.internal.findings'],
};

/** Stands for a bug, or a botched restore: an outbox drops what a store's rows in `lost` name. */
export async function allowLosses(sanad) {
  for (const owner of ['orders', 'inventory', 'shipments'])
    await sanad.sql(
      owner,
      `CREATE TABLE lost (store_id text, topic text);
       CREATE FUNCTION lose() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
         RETURN CASE WHEN NOT EXISTS (SELECT FROM lost WHERE store_id = NEW.storeid AND topic = NEW.aggregatetype) THEN NEW END;
       END $$;
       CREATE TRIGGER lose BEFORE INSERT ON outbox FOR EACH ROW EXECUTE FUNCTION lose()`,
    );
}

/** One store's discrepancies, through the API. */
export class Books {
  constructor(
    public sanad,
    public id,
  ) {}

  api(path, body = undefined, { method = body ? 'POST' : 'GET', headers = {} } = {}) {
    return this.sanad.api(`/v1/stores/${this.id}${path}`, { method, body, headers });
  }

  all(query = '') {
    return this.sanad.all(`/v1/stores/${this.id}/discrepancies`, query);
  }

  /** The store's messages of one sort are lost while `act` runs. */
  async losing(what, act) {
    const [owner, topic] = TOPICS[what];
    await this.sanad.sql(owner, 'INSERT INTO lost VALUES ($1, $2)', [this.id, topic]);
    const result = await act();
    await this.sanad.sql(owner, 'DELETE FROM lost WHERE store_id = $1', [this.id]);
    return result;
  }

  async allows(deadlines) {
    expect((await this.api('/deadlines', deadlines, { method: 'PUT' })).body).toMatchObject(deadlines);
  }

  /** Once it has ended. */
  async run(scope = 'full') {
    const { id } = (await this.api('/reconciliations', { scope })).body;
    return eventually(async () => {
      const { body } = await this.api(`/reconciliations/${id}`);
      expect(body.finished_at).not.toBeNull();
      return body;
    }, 120_000);
  }

  /** The one open discrepancy, which a full run neither repeats nor adds to. It has two sides, each with a source and a time. */
  async finds(expected) {
    await eventually(async () => expect(await this.all()).toMatchObject([expected]));
    expect(await this.run()).toMatchObject({ state: 'completed' });
    const found = await this.all();
    const side = {
      source: expect.any(String),
      value: expect.any(String),
      at: expect.stringMatching(/^\d{4}-.*Z$/),
    };
    expect(found).toMatchObject([{ ...expected, times_opened: 1 }]);
    expect(found[0].sides).toEqual([side, side]);
    return found[0];
  }

  tries(action, { id, version }, body = {}, headers = {}) {
    return this.api(`/discrepancies/${id}/${action}`, { expected_version: version, ...body }, { headers });
  }

  async fixes(discrepancy) {
    expect(await this.tries('fix', discrepancy)).toMatchObject({ status: 200 });
  }

  /** It closes, and nothing takes its place. Gives its history. */
  async clears({ id }) {
    const { history } = await eventually(async () => {
      const { body } = await this.api(`/discrepancies/${id}`);
      expect(body.state).toBe('closed');
      return body;
    });
    await this.run();
    expect(await this.all()).toEqual([]);
    return history.map(({ event }) => event);
  }
}
