import { SimpleGrid } from '@mantine/core';
import type { StockView } from '@sanad/contracts/api';
import { CartesianGrid, Line, LineChart, Tooltip, XAxis, YAxis } from 'recharts';
import { useRead } from '../api/use-read';
import { AXIS, Chart, SERIES_COLOURS } from '../parts/chart';
import { Section } from '../parts/layout';
import { Empty, Loaded } from '../parts/loaded';
import { useStore, useTimeZone } from '../session/store';
import { formatTick, formatTime } from '../words/format';
import { direction, t } from '../words/language';
import { levelsOf } from './levels';

const MAX_MOVEMENTS = 100;

const FIGURES = [
  ['on_hand', t('On hand', 'الموجود')],
  ['held', t('Held by orders', 'ما تحجزه الطلبات')],
] as const;

export function MovementsChart({ of: { item, location, reserved, short } }: { of: StockView }) {
  const { path } = useStore();
  const zone = useTimeZone();
  const read = useRead('GET /v1/stores/{store}/stock/movements', {
    path,
    query: { item, location, limit: MAX_MOVEMENTS },
  });
  return (
    <Section
      title={t('Over time', 'عبر الزمن')}
      about={t(
        `After each of its last ${MAX_MOVEMENTS} movements.`,
        `بعد كل حركة من آخر ${MAX_MOVEMENTS} حركة.`,
      )}
    >
      <Loaded read={read}>
        {({ data }) => {
          const levels = levelsOf(data, reserved + short);
          const last = levels.at(-1);
          if (!last)
            return (
              <Empty>
                {t(
                  'It has not moved yet. The first movement starts the chart.',
                  'لا توجد حركة بعد. يبدأ الرسم مع أول حركة.',
                )}
              </Empty>
            );
          const drawn = [...levels, { ...last, at: Math.max(last.at, read.dataUpdatedAt) }];
          const tick = (at: number): string =>
            formatTick(at, zone, read.dataUpdatedAt - (levels[0]?.at ?? 0));
          // Each has its own scale: a few reserved units would not show beside thousands on hand.
          return (
            <SimpleGrid cols={{ base: 1, lg: 2 }}>
              {FIGURES.map(([figure, name], at) => (
                <Chart key={figure} label={name} series={[[name, SERIES_COLOURS[at]]]} height={180}>
                  <LineChart data={drawn} accessibilityLayer={false} margin={{ top: 8, right: 8, left: 8 }}>
                    <CartesianGrid vertical={false} stroke="#eceff0" />
                    <XAxis
                      {...AXIS}
                      dataKey="at"
                      type="number"
                      domain={['dataMin', 'dataMax']}
                      interval="preserveStartEnd"
                      minTickGap={40}
                      reversed={direction === 'rtl'}
                      tickFormatter={tick}
                    />
                    <YAxis
                      {...AXIS}
                      width={48}
                      domain={[figure === 'held' ? 0 : 'auto', 'auto']}
                      allowDecimals={false}
                      orientation={t('left', 'right')}
                    />
                    <Tooltip
                      labelFormatter={(time) => formatTime(Number(time), zone, true)}
                      contentStyle={{ direction }}
                    />
                    <Line
                      dataKey={figure}
                      name={name}
                      type="stepAfter"
                      stroke={SERIES_COLOURS[at]}
                      strokeWidth={2}
                      dot={false}
                      isAnimationActive={false}
                    />
                  </LineChart>
                </Chart>
              ))}
            </SimpleGrid>
          );
        }}
      </Loaded>
    </Section>
  );
}
