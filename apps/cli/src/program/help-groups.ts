import type { Command } from 'commander';

const GROUPS = {
  'Run Sanad:': ['up', 'serve', 'status', 'doctor', 'console'],
  'Stores and access:': ['stores', 'backfill', 'users', 'keys'],
  'Orders:': [
    'orders',
    'explain',
    'commands',
    'command',
    'handling',
    'hold',
    'release',
    'fulfill',
    'cancel',
    'change-address',
    'request',
    'reship',
    'returns',
  ],
  'Stock and shipping:': ['stock', 'relocate', 'fulfillments', 'shipments', 'carriers'],
  'Money:': ['payments', 'refund', 'cod', 'books'],
  'What needs attention:': ['reconcile', 'discrepancies', 'dead-letters', 'alerts'],
  'Integrations:': ['events', 'webhooks', 'kafka-permissions'],
  'Data and recovery:': ['backup', 'restore', 'recovery', 'rotate-key', 'erase'],
  'Simulators:': ['simulator', 'warehouse', 'provider'],
};

/** Lists the commands under headings in `--help`. A command that no group names appears under "Commands". */
export function groupCommands(program: Command): void {
  const names = Object.values(GROUPS).flat();
  for (const command of program.commands) {
    const group = Object.entries(GROUPS).find(([, members]) => members.includes(command.name()));
    if (group) command.helpGroup(group[0]);
  }
  // Commander prints the groups in the order of the commands, and offers no other way to sort them.
  (program.commands as Command[]).sort((a, b) => names.indexOf(a.name()) - names.indexOf(b.name()));
}
