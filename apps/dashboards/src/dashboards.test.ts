import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { dashboardFiles, FOLDER } from './dashboards';

it('has committed what `npm run generate` writes', () => {
  const committed = readdirSync(FOLDER).map((name) => [name, readFileSync(join(FOLDER, name), 'utf8')]);
  expect(Object.fromEntries(committed)).toEqual(Object.fromEntries(dashboardFiles()));
});

it.each(dashboardFiles())('fills each row of %s, and reads the provisioned data source', (_name, json) => {
  const { panels } = JSON.parse(json);
  const widths = new Map();
  for (const { gridPos } of panels) widths.set(gridPos.y, (widths.get(gridPos.y) ?? 0) + gridPos.w);
  expect(new Set(widths.values())).toEqual(new Set([24]));

  const provisioned = readFileSync(join(FOLDER, '../provisioning/datasources/sanad.yml'), 'utf8');
  for (const { datasource } of panels.filter(({ type }) => type !== 'row'))
    expect(provisioned).toContain(`uid: ${datasource.uid}\n`);
});
