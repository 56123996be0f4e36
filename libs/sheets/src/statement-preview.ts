import type { FileSummary } from './file-summary';
import type { Statement } from './statement-file';
import { thousandths } from './statement-totals';

export interface StatementPreview {
  lines: number;
  not_delivered: number;
  /** The sum of the other lines. `currency` is null for those that name none, which are in their order's. */
  remitted: { amount: string; currency: string | null }[];
  file: FileSummary;
}

export function previewOfStatement({ lines, summary }: Statement): StatementPreview {
  const delivered = lines.filter((line) => line.delivered !== false);
  const sums = new Map<string | null, number>();
  for (const { amount, currency = null } of delivered)
    sums.set(currency, (sums.get(currency) ?? 0) + thousandths(amount));
  return {
    lines: lines.length,
    not_delivered: lines.length - delivered.length,
    remitted: [...sums].map(([currency, sum]) => ({
      amount: (sum / 1000).toFixed(sum % 10 === 0 ? 2 : 3),
      currency,
    })),
    file: summary,
  };
}
