import { broken, type Complaints, notYet } from './complaint';
import type { Diary } from './diary';
import type { CollectedEvidence } from './testimony';

/** Healing would hide a lost webhook in the order itself, so each is looked for in the audit trail. */
export function* webhooksAreKept({ webhooks }: Diary, { audits }: CollectedEvidence): Complaints {
  const counts = new Map<string, { orderId: string; event: string; sent: number; acknowledged: number }>();
  for (const { orderId, event, isAcknowledged } of webhooks.values()) {
    const count = counts.get(orderId + event) ?? { orderId, event, sent: 0, acknowledged: 0 };
    count.sent++;
    count.acknowledged += Number(isAcknowledged);
    counts.set(orderId + event, count);
  }
  for (const { orderId, event, sent, acknowledged } of counts.values()) {
    const entries = audits.get(orderId) ?? [];
    const kept = entries.filter(({ action, source }) => action === event && source === 'webhook').length;
    if (kept < acknowledged)
      yield notYet(`${acknowledged} of ${event} were acknowledged, and the audit trail has ${kept}`, orderId);
    if (kept > sent) yield broken(`Salla sent ${sent} of ${event}, and the audit trail has ${kept}`, orderId);
  }
}

/** Every request was repeated under one key until it was answered, so Sanad must hold exactly those that it accepted. */
export function* requestsAreKept(diary: Diary, reported: CollectedEvidence): Complaints {
  const stored = {
    order: [...reported.orders.keys()].filter((id) => !diary.truth.orders.has(id)),
    refund: reported.refunds.filter(({ reason }) => reason === 'Came late').map(({ id }) => id),
    relocation: reported.relocations.map(({ id }) => id),
    return: reported.returns.map(({ id }) => id),
  };
  for (const kind of ['order', 'refund', 'relocation', 'return'] as const) {
    const accepted = diary.all(kind);
    for (const { id, orderId } of accepted)
      if (!stored[kind].includes(id)) yield broken(`The ${kind} ${id} was accepted, and is gone`, orderId);
    for (const id of stored[kind])
      if (!accepted.some((item) => item.id === id))
        yield broken(`Nobody was told that the ${kind} ${id} was accepted`);
  }

  for (const { id } of diary.all('backfill'))
    if (!reported.backfills.some((backfill) => backfill.id === id))
      yield broken(`The backfill ${id} is gone`);
  for (const { id, state, orderId } of new Map(diary.all('return').map((step) => [step.id, step])).values())
    if (!reported.returns.some((orderReturn) => orderReturn.id === id && orderReturn.state === state))
      yield broken(`The return ${id} is not ${state}, as its last step left it`, orderId);
  for (const { id, at, orderId } of diary.all('pickup'))
    if (!reported.shipments.some((shipment) => shipment.id === id && shipment.picked_up_at === at))
      yield notYet(`The shipment ${id} does not show its pickup at ${at}`, orderId);
  for (const [id, { state }] of reported.reservations)
    if (state !== (diary.all('release').some((item) => item.id === id) ? 'released' : 'held'))
      yield broken(`The reservation ${id} is ${state}`);

  const movements = [...reported.ledgers.values()].flat();
  for (const { id, units } of diary.all('receipt')) {
    const deltas = movements.filter(({ reference }) => reference === id).map(({ delta }) => delta);
    if (deltas.join() !== String(units))
      yield broken(`The receipt ${id} of ${units} is booked as [${deltas.join()}]`);
  }
}
