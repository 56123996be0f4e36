/** Currencies whose unit has always been worth more than a riyal, and ones whose unit is worth far less. */
const STRONGER = ['AED', 'QAR', 'KWD', 'BHD', 'OMR', 'JOD', 'USD', 'EUR', 'GBP', 'CHF', 'CAD', 'AUD', 'SGD'];
const WEAKER = [
  'EGP',
  'IQD',
  'YER',
  'LBP',
  'SYP',
  'SDG',
  'DZD',
  'MAD',
  'TRY',
  'INR',
  'PKR',
  'IDR',
  'PHP',
  'JPY',
  'CNY',
  'SEK',
];

const SIGNIFICANT_DIGITS = 6;

/** SAR for one unit. Live stores give that, and Salla's example gives its inverse, so the currency's known worth decides. */
export function sarPerUnit(rate: string | null, currency: string | undefined): string | null {
  if (rate === null || currency === undefined || currency === 'SAR') return null;
  const given = Number(rate);
  const isInverse = (given < 1 ? STRONGER : WEAKER).includes(currency) && given !== 1;
  if (!isInverse) return rate;
  return (1 / given).toLocaleString('en', {
    maximumSignificantDigits: SIGNIFICANT_DIGITS,
    useGrouping: false,
  });
}
