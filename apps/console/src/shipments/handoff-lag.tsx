import { SimpleGrid, Stack } from '@mantine/core';
import type { Handoff } from '@sanad/contracts/api';
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from 'recharts';
import { SLOW_POLL_MS, useRead } from '../api/use-read';
import { AXIS, Chart, SERIES_COLOURS } from '../parts/chart';
import { Section } from '../parts/layout';
import { Empty, Loaded } from '../parts/loaded';
import { RowsInPages } from '../parts/paged';
import { Count, UserText } from '../parts/text';
import { useStore } from '../session/store';
import { formatDuration } from '../words/format';
import { direction, t } from '../words/language';

/** The slowest come first, and the table has the rest. */
const MAX_BARS = 10;
const HOUR = 3_600;

export function HandoffLag() {
  const { path, branchName } = useStore();
  const read = useRead('GET /v1/stores/{store}/shipping/handoffs', { path }, SLOW_POLL_MS);
  const title = t('From ready to picked up', 'من الجاهزية إلى الاستلام');
  const names = [t('Median, in hours', 'الوسيط بالساعات'), t('Nine in ten within', 'تسع من كل عشر خلال')];
  const carrierOf = ({ carrier }: Handoff): string => carrier ?? t('Unknown carrier', 'شركة غير معروفة');
  const hours = (seconds: number): number => Math.round((seconds / HOUR) * 10) / 10;
  return (
    <Section
      title={title}
      about={t(
        'By carrier and branch, over the last 30 days, the slowest first.',
        'حسب شركة الشحن والفرع خلال آخر 30 يومًا، والأبطأ أولًا.',
      )}
    >
      <Loaded read={read}>
        {({ data }) => {
          if (data.length === 0)
            return (
              <Empty>
                {t(
                  "No pickup has been reported yet. Add a carrier in the settings, or record pickups on a shipment's page.",
                  'لم يُبلَّغ عن أي استلام بعد. أضف شركة شحن من الإعدادات، أو سجّل الاستلام من صفحة الشحنة.',
                )}
              </Empty>
            );
          const bars = data.slice(0, MAX_BARS).map((item) => ({
            name: `${carrierOf(item)} · ${branchName(item.branch_id)}`,
            median: hours(item.median_seconds),
            p90: hours(item.p90_seconds),
          }));
          return (
            <SimpleGrid cols={{ base: 1, lg: 2 }}>
              <Chart
                label={title}
                series={names.map((name, at) => [name, SERIES_COLOURS[at]])}
                height={40 + 44 * bars.length}
              >
                <BarChart data={bars} layout="vertical" accessibilityLayer={false} barGap={2}>
                  <CartesianGrid horizontal={false} stroke="#eceff0" />
                  <XAxis {...AXIS} type="number" reversed={direction === 'rtl'} />
                  <YAxis
                    {...AXIS}
                    type="category"
                    dataKey="name"
                    width={150}
                    orientation={t('left', 'right')}
                    tickLine={false}
                  />
                  <Tooltip contentStyle={{ direction }} cursor={{ fill: '#f4f6f5' }} />
                  {(['median', 'p90'] as const).map((figure, at) => (
                    <Bar
                      key={figure}
                      dataKey={figure}
                      name={names[at]}
                      fill={SERIES_COLOURS[at]}
                      barSize={12}
                      radius={3}
                      isAnimationActive={false}
                    />
                  ))}
                </BarChart>
              </Chart>
              <Stack gap="xs">
                <RowsInPages
                  rows={data}
                  columns={[
                    [t('Carrier', 'شركة الشحن'), (item) => <UserText>{carrierOf(item)}</UserText>],
                    [t('Branch', 'الفرع'), ({ branch_id }) => <UserText>{branchName(branch_id)}</UserText>],
                    [t('Pickups', 'العدد'), ({ pickups }) => <Count>{pickups}</Count>, 'figure'],
                    [t('Median', 'الوسيط'), ({ median_seconds }) => formatDuration(median_seconds), 'figure'],
                    [
                      t('Nine in ten', 'تسع من عشر'),
                      ({ p90_seconds }) => formatDuration(p90_seconds),
                      'figure',
                    ],
                  ]}
                />
              </Stack>
            </SimpleGrid>
          );
        }}
      </Loaded>
    </Section>
  );
}
