// Part of `npm run generate`.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dashboardFiles, FOLDER } from './dashboards';

for (const [name, json] of dashboardFiles()) writeFileSync(join(FOLDER, name), json);
