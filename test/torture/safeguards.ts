type Edit = [file: string, safeguard: RegExp, without: string];

/** How to cut each safeguard out of the compiled code as it loads. The product has no switch for any of them. */
export const SAFEGUARDS = {
  inbox: [['libs/messaging/src/consuming/consumer.js', /fresh\.delete\(arrival\.id\)/, 'true']],
  // A write is fenced twice: by its lease, and by the state that its holder saw.
  fencing: [
    ['libs/leases/src/leases.js', /stored\.length > 0/, 'true'],
    [
      'libs/remote-write/src/remote-writes.js',
      /AND state = \$4 FOR UPDATE/,
      'AND $$4::text IS NOT NULL FOR UPDATE',
    ],
  ],
  stamps: [
    [
      'services/orders/src/channels/salla/merge/rank.js',
      /compare\(a\.stamp \?\? '', b\.stamp \?\? ''\)/,
      'compare(a.observed_at, b.observed_at)',
    ],
  ],
  commit: [
    [
      'services/ingress/src/webhooks/intake.js',
      /await (this\.commits\.add\(.*\));/,
      "($1.catch(() => undefined), new Map([[id, 'translated']]));",
    ],
  ],
  read: [
    [
      'libs/remote-write/src/remote-writes.js',
      /const move = \{ \.\.\.moveOn\(outcome, write\), step: \{ attempt: outcome \} \};/,
      "$& if (move.state === 'unknown') Object.assign(move, { state: 'prepared', reply: null, sent_at: null });",
    ],
  ],
} satisfies Record<string, Edit[]>;

export type Safeguard = keyof typeof SAFEGUARDS;
