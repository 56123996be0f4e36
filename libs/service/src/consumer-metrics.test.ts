import { metrics } from '@opentelemetry/api';
import { metrics as sdk } from '@opentelemetry/sdk-node';
import { ConsumerMetrics } from './consumer-metrics';

class Reader extends sdk.MetricReader {
  async onForceFlush() {}
  async onShutdown() {}
}

const reader = new Reader();
metrics.setGlobalMeterProvider(new sdk.MeterProvider({ readers: [reader] }));

it.each([
  [1, 0],
  [70, 60],
  [301, 300],
  [1e6, 86_400],
])('gives a record that has waited %d s as %d', async (waited, shown) => {
  const sentAt = Date.now() - waited * 1000;
  const health = { isBehind: async (_part, before) => sentAt < before.getTime() };
  const watched = new ConsumerMetrics(health, { service: 'orders' });
  const { resourceMetrics } = await reader.collect();
  watched.onModuleDestroy();
  expect(resourceMetrics.scopeMetrics[0].metrics[0].dataPoints).toMatchObject([
    { attributes: { service: 'orders' }, value: shown },
  ]);
});
