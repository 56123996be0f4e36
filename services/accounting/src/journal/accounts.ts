/** The accounts that the journal posts to, each with its name and its default code. */
export const ACCOUNTS = {
  bank: ['Bank and cash', '1010'],
  payment_providers: ['Held by payment providers', '1020'],
  carriers: ['Cash held by carriers', '1030'],
  receivable: ['Accounts receivable', '1100'],
  vat_payable: ['VAT payable', '2200'],
  sales: ['Sales', '4000'],
  sales_returns: ['Sales returns and allowances', '4010'],
  shipping: ['Shipping income', '4100'],
  cod_fees: ['Cash-on-delivery fees', '4200'],
  rounding: ['Rounding differences', '4900'],
} as const;

export type Account = keyof typeof ACCOUNTS;

export type AccountCodes = Record<Account, string>;

export const DEFAULT_CODES = Object.fromEntries(
  Object.entries(ACCOUNTS).map(([account, [, code]]) => [account, code]),
) as AccountCodes;
