/** The input of `sampleWebhook`: SAR 204.13 for two lines and shipping, paid by mada. */
export function anOrder<Changes extends object>(changes: Changes) {
  return {
    storeId: '1001',
    id: '2001',
    reference: '3001',
    placedAt: '2026-03-01T09:00:00.000Z',
    updatedAt: '2026-03-01T09:00:00.000Z',
    stage: 'under_review' as const,
    paymentMethod: 'mada',
    currency: 'SAR',
    shippingMinor: 2_500,
    lines: [
      { id: '11', productId: '91', sku: 'DATES', name: 'تمر سكري', quantity: 2, unitPriceMinor: 4_500 },
      { id: '12', productId: '92', sku: 'COFFEE', name: 'قهوة', quantity: 1, unitPriceMinor: 6_250 },
    ],
    ...changes,
  };
}

/** An instant this many minutes after `anOrder` was placed. */
export const minutesLater = (minutes: number): string =>
  new Date(Date.parse('2026-03-01T09:00:00.000Z') + minutes * 60_000).toISOString();
