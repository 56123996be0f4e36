import { parseJsonBody } from './json-body';

const nested = (levels) => '['.repeat(levels) + ']'.repeat(levels);
const zeros = (count) => `[${Array(count).fill(0).join()}]`;

it('takes 32 levels and 500,000 values, and no more', () => {
  expect(parseJsonBody(`[${nested(31)},${nested(31)}]`)).toHaveLength(2);
  expect(() => parseJsonBody(nested(33))).toThrow('deeper than 32');
  expect(parseJsonBody(zeros(499_999))).toHaveLength(499_999);
  expect(() => parseJsonBody(zeros(500_000))).toThrow('over 500000 values');
});

it('counts nothing inside a text', () => {
  const texts = ['\\', `"${'['.repeat(40)}`, ','.repeat(500_000)];
  expect(parseJsonBody(JSON.stringify(texts))).toEqual(texts);
});
