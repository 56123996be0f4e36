import * as common from '@grafana/grafana-foundation-sdk/common';
import * as dashboard from '@grafana/grafana-foundation-sdk/dashboard';
import { DataqueryBuilder } from '@grafana/grafana-foundation-sdk/prometheus';
import * as stat from '@grafana/grafana-foundation-sdk/stat';
import * as timeseries from '@grafana/grafana-foundation-sdk/timeseries';
import type { Query } from './promql';

/** As deploy/grafana/provisioning names it. */
const PROMETHEUS = { type: 'prometheus', uid: 'prometheus' };

const TAG = 'sanad';
const GRID_WIDTH = 24;

/** Grafana's names. `cpm` is a count each minute, and `mps` messages each second. */
type Unit = 'short' | 's' | 'percentunit' | 'bytes' | 'cpm' | 'mps';

export interface Panel {
  title: string;
  description: string;
  unit: Unit;
  queries: Query[];
  /** From this value on, it is shown as trouble. */
  limit?: number;
}

export interface Board {
  name: string;
  title: string;
  description: string;
  /** Single figures, across the top. */
  figures: Panel[];
  /** Graphs, under their headings. */
  sections: Record<string, Panel[]>;
}

export const panel = (title: string, unit: Unit, description: string, ...queries: Query[]): Panel => ({
  title,
  unit,
  description,
  queries,
});

export const problemFrom = (limit: number, base: Panel): Panel => ({ ...base, limit });

const targetsOf = ({ queries }: Panel): DataqueryBuilder[] =>
  queries.map(({ expr, by, name }, at) =>
    new DataqueryBuilder()
      .refId(String.fromCharCode(65 + at))
      .expr(expr)
      .legendFormat([...by.map((label) => `{{${label}}}`), ...(name ? [name] : [])].join(' · ')),
  );

const thresholdsOf = ({ limit }: Panel): dashboard.ThresholdsConfigBuilder =>
  new dashboard.ThresholdsConfigBuilder()
    .mode(dashboard.ThresholdsMode.Absolute)
    .steps([
      { value: null, color: 'text' },
      ...(limit === undefined ? [] : [{ value: limit, color: 'red' }]),
    ]);

const figure = (panel: Panel): stat.PanelBuilder =>
  new stat.PanelBuilder()
    .height(4)
    .targets(targetsOf(panel).map((target) => target.instant()))
    .graphMode(common.BigValueGraphMode.None)
    .colorMode(common.BigValueColorMode.Value)
    .reduceOptions(new common.ReduceDataOptionsBuilder().calcs(['lastNotNull']));

const graph = (panel: Panel): timeseries.PanelBuilder =>
  new timeseries.PanelBuilder()
    .height(8)
    .targets(targetsOf(panel).map((target) => target.range()))
    .min(0)
    .fillOpacity(8)
    .thresholdsStyle(
      new common.GraphThresholdsStyleConfigBuilder().mode(
        panel.limit === undefined
          ? common.GraphThresholdsStyleMode.Off
          : common.GraphThresholdsStyleMode.Dashed,
      ),
    )
    .tooltip(
      new common.VizTooltipOptionsBuilder()
        .mode(common.TooltipDisplayMode.Multi)
        .sort(common.SortOrder.Descending),
    )
    .legend(
      new common.VizLegendOptionsBuilder()
        .showLegend(true)
        .displayMode(common.LegendDisplayMode.List)
        .placement(common.LegendPlacement.Bottom),
    );

const storeVariable = (): dashboard.QueryVariableBuilder =>
  new dashboard.QueryVariableBuilder('store')
    .label('Store')
    .datasource(PROMETHEUS)
    .query('label_values(sanad_orders_last_hour, store)')
    .refresh(dashboard.VariableRefresh.OnTimeRangeChanged)
    .sort(dashboard.VariableSort.NumericalAsc)
    .multi(true)
    .includeAll(true)
    // It also matches what belongs to no store.
    .allValue('.*')
    .current({ text: 'All', value: '$__all' });

/* eslint-disable @typescript-eslint/no-deprecated -- The classic model is the one that every Grafana reads. */
export function build({ name, title, description, figures, sections }: Board): dashboard.Dashboard {
  const board = new dashboard.DashboardBuilder(title)
    .uid(`sanad-${name}`)
    .description(description)
    .tags([TAG])
    .readonly()
    .timezone('browser')
    .time({ from: 'now-6h', to: 'now' })
    .refresh('1m')
    .tooltip(dashboard.DashboardCursorSync.Crosshair)
    .withVariable(storeVariable())
    .link(
      new dashboard.DashboardLinkBuilder('Sanad')
        .type(dashboard.DashboardLinkType.Dashboards)
        .tags([TAG])
        .includeVars(true)
        .keepTime(true),
    );
  let id = 0;
  const add = (panel: Panel, drawn: stat.PanelBuilder | timeseries.PanelBuilder, inRow: number): void => {
    drawn
      .id(++id)
      .title(panel.title)
      .description(panel.description)
      .unit(panel.unit)
      .span(GRID_WIDTH / inRow);
    board.withPanel(drawn.datasource(PROMETHEUS).thresholds(thresholdsOf(panel)));
  };
  for (const item of figures) add(item, figure(item), figures.length);
  for (const [heading, panels] of Object.entries(sections)) {
    board.withRow(new dashboard.RowBuilder(heading).id(++id));
    for (const panel of panels) add(panel, graph(panel), panels.length % 3 === 0 ? 3 : 2);
  }
  return board.build();
}
