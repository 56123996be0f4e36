import { RefundsController } from './refunds.controller';

const ID = '01a1b2c3-d4e5-7f60-8a9b-0c1d2e3f4a5b';

it('withdraws a refund that waits to be sent to Salla, when the path has its id in upper case', async () => {
  const operation = { id: ID, kind: 'refund', state: 'pending', minor: 100, currency: 'SAR' };
  const work = { manager: { query: async () => [{ order_id: '7', operation, held_up: null }] } };
  const write = { state: 'prepared' };
  const salla = {
    lock: async (_work: unknown, _order: unknown, id: string) => (id === ID ? write : undefined),
    writes: { amend: jest.fn() },
  };
  const idempotency = { run: (_request: unknown, run: (work: unknown) => unknown) => run(work) };
  const unused = {} as never;
  const controller = new RefundsController(unused, idempotency as never, unused, unused, salla as never);

  await controller.cancel({ store: '1', id: ID.toUpperCase() }, { reason: 'A mistake' }, unused);

  expect(salla.writes.amend).toHaveBeenCalledWith(
    work,
    write,
    expect.objectContaining({ state: 'preflight_failed' }),
  );
});
