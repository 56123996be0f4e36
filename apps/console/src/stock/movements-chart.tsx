import type { Movement } from '@sanad/contracts';
import type { StockView } from '@sanad/inventory';
import { CartesianGrid, Line, LineChart, Tooltip, XAxis, YAxis } from 'recharts';
import { withQuery } from '../api/client';
import { useRead } from '../api/use-read';
import { AXIS, Chart, INKS } from '../parts/chart';
import { Section } from '../parts/layout';
import { Empty, Loaded } from '../parts/loaded';
import { useStore, useTimeZone } from '../session/store';
import { formatTick, formatTime } from '../words/format';
import { direction, t } from '../words/language';
import { levelsOf } from './levels';

const DRAWN = 100;

export function MovementsChart({ of: { item, location, reserved } }: { of: StockView }) {
  const [{ path }, zone] = [useStore(), useTimeZone()];
  const read = useRead<{ data: Movement[] }>(
    withQuery(`${path}/stock/movements`, { item, location, limit: String(DRAWN) }),
  );
  const names = [t('On hand', 'الموجود'), t('Reserved', 'المحجوز')];
  const title = t('Over time', 'عبر الزمن');
  return (
    <Section
      title={title}
      about={t(`After each of its last ${DRAWN} movements.`, `بعد كل حركة من آخر ${DRAWN} حركة.`)}
    >
      <Loaded read={read}>
        {({ data }) => {
          const levels = levelsOf(data, reserved);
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
          return (
            <Chart label={title} series={names} height={220}>
              <LineChart
                data={[...levels, { ...last, at: Math.max(last.at, read.dataUpdatedAt) }]}
                accessibilityLayer={false}
                margin={{ top: 8, right: 8, left: 8 }}
              >
                <CartesianGrid vertical={false} stroke="#eceff0" />
                <XAxis
                  {...AXIS}
                  dataKey="at"
                  type="number"
                  domain={['dataMin', 'dataMax']}
                  interval="preserveStartEnd"
                  minTickGap={60}
                  reversed={direction === 'rtl'}
                  tickFormatter={(at: number) =>
                    formatTick(at, zone, read.dataUpdatedAt - (levels[0]?.at ?? 0))
                  }
                />
                <YAxis {...AXIS} width={48} allowDecimals={false} orientation={t('left', 'right')} />
                <Tooltip
                  labelFormatter={(at) => formatTime(Number(at), zone, true)}
                  contentStyle={{ direction }}
                />
                {(['on_hand', 'reserved'] as const).map((figure, at) => (
                  <Line
                    key={figure}
                    dataKey={figure}
                    name={names[at]}
                    type="stepAfter"
                    stroke={INKS[at]}
                    strokeWidth={2}
                    dot={false}
                    isAnimationActive={false}
                  />
                ))}
              </LineChart>
            </Chart>
          );
        }}
      </Loaded>
    </Section>
  );
}
