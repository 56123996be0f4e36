import fc from 'fast-check';
import { inWesternDigits, piecesOf, withoutDirectionControls } from './bidi';

it.each([
  ['أُنشئ الطلب بمبلغ 389.85 SAR', ['389.85 SAR']],
  ['الطلب 01a2cec5-a2e6-7253 ملغى.', ['01a2cec5-a2e6-7253']],
  ['اتصل على +966 50 000 0001، ثم PH-1042.', ['+966 50 000 0001', 'PH-1042']],
  ['الصنف 9001:7 من 500100 إلى 500200', ['9001:7', '500100', '500200']],
])('keeps the ids, phones and amounts of "%s" whole', (sentence, kept) => {
  expect(piecesOf(sentence).filter((_piece, at) => at % 2 === 1)).toEqual(kept);
});

it('loses nothing of a sentence', () => {
  const sentence = fc.string({ unit: fc.constantFrom(...'aZ09+#-.: ،سن<') });
  fc.assert(
    fc.property(sentence, (text) => piecesOf(text).join('') === text),
    { seed: 1 },
  );
});

it('takes out what could reorder other text, and leaves markup and letters', () => {
  expect(withoutDirectionControls('\u2069\u202Eسارة <b>\u202C\u200F')).toBe('سارة <b>\u200F');
});

it('reads Arabic and Persian digits', () => {
  expect(inWesternDigits('١٢٩٫٥٠ ۰۹')).toBe('129.50 09');
});
