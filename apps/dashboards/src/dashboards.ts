import { messaging } from './boards/messaging';
import { orderFlow } from './boards/order-flow';
import { pickups } from './boards/pickups';
import { reconciliation } from './boards/reconciliation';
import { relocations } from './boards/relocations';
import { salla } from './boards/salla';
import { stock } from './boards/stock';
import { build } from './panels';

/** From the repository's root. */
export const FOLDER = 'deploy/grafana/dashboards';

const BOARDS = [orderFlow, messaging, salla, stock, relocations, pickups, reconciliation];

/** Each file's name, and its text. */
export const dashboardFiles = (): [name: string, json: string][] =>
  BOARDS.map((board) => [`${board.name}.json`, `${JSON.stringify(build(board), null, 2)}\n`]);
