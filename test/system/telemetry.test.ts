import { freshStoreId } from '@sanad/testing';
import { outsideServer } from '../support/outside-server';
import { Sanad, stopAll } from '../support/sanad';

afterEach(stopAll, 60_000);

it('follows a webhook in one trace, from ingress through both outboxes to the last consumer', async () => {
  const exported = [];
  const endpoint = await outsideServer((request, body) => exported.push({ path: request.url, body }) && {});
  const sanad = await new Sanad('embedded', {
    OTEL_EXPORTER_OTLP_ENDPOINT: endpoint,
    OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
  }).start();
  await sanad.postOrder({});
  await sanad.settled();
  const [event] = await sanad.tail();
  await sanad.process.stop();

  expect(new Set(exported.map(({ path }) => path))).toEqual(new Set(['/v1/traces']));
  const [, traceId, publisherId] = event.traceparent.split('-');
  const spans = exported
    .flatMap(({ body }) =>
      JSON.parse(body).resourceSpans.flatMap(({ scopeSpans }) => scopeSpans.flatMap((scope) => scope.spans)),
    )
    .filter((span) => span.traceId === traceId);
  const treeUnder = (parentId) =>
    Object.fromEntries(
      spans
        .filter((span) => (span.parentSpanId || undefined) === parentId)
        .map(({ name, spanId }) => [name, treeUnder(spanId)]),
    );
  const consumers = { 'process sanad.orders.events': {}, 'process sanad.inventory.commands': {} };
  expect([treeUnder(undefined), treeUnder(publisherId)]).toEqual([
    { 'POST /webhooks/salla': { 'process sanad.internal.observations': consumers } },
    consumers,
  ]);
});

it('with no exporter configured, records no span, and still gives trace ids, metrics and JSON logs', async () => {
  const sanad = await new Sanad().start();
  await sanad.postOrder({ storeId: freshStoreId() });
  await sanad.post('not JSON');
  await sanad.settled();
  const [event] = await sanad.tail();
  expect(event.traceparent).toMatch(/^00-[\da-f]{32}-[\da-f]{16}-00$/);

  expect((await sanad.api('/metrics')).text.split('\n')).toEqual(
    expect.arrayContaining([
      'sanad_webhooks_total{outcome="translated"} 1',
      'sanad_messages_consumed_total{service="egress",topic="sanad.orders.events",outcome="handled"} 1',
      'sanad_dead_letters{service="ingress"} 1',
      'sanad_outbox_pending{service="orders"} 0',
      'sanad_consumer_lag{service="orders"} 0',
    ]),
  );
  const log = sanad.process.stderr
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(log).toMatchObject([{ level: 'warn', service: 'ingress', msg: 'webhook parked' }]);
});
