import { torture } from '../support/torture';

it('satisfies the judge after a short seed', async () => {
  const { code, printed } = await torture('--seed 1 --seconds 20');
  expect(code === 0 || printed).toBe(true);
  expect(printed).toMatch(/^inputs: .*order webhook \d\d/m);
  expect(printed).toMatch(/^outcomes: .*refund .*relocation /m);
}, 600_000);
