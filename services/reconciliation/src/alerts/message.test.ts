import { composeAlert } from './message';

it.each([
  ['invalid input syntax for type uuid: "Sara "0555" Ali"', 'invalid input syntax for type uuid: "…"'],
  ["The provider's token 'tok_1' is wrong", `The provider's token "…" is wrong`],
  [
    'row for relation "orders" violates check constraint "paid"',
    'row for relation "orders" violates check constraint "paid"',
  ],
])("sends no value that a dead letter's error quotes: %s", (detail, sent) => {
  const examples = [{ kind: 'dead_letter', subject: 'a', title: 'b', proposed_fix: {}, detail }];
  expect(composeAlert('id', { count: 1, stores: [], examples }, 'en')).toMatchObject({
    text: expect.stringContaining(`- a: ${sent}\n`),
    examples: [{ detail: sent }],
  });
});
