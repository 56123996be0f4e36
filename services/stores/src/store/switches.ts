import type { Automation, AutomationSince, Instant } from '@sanad/contracts';

export const SWITCHES = ['fulfillment', 'status', 'pickup', 'stock'] as const;
export type Switch = (typeof SWITCHES)[number];

const eachSwitch = <T>(valueOf: (name: Switch) => T): Record<Switch, T> =>
  Object.fromEntries(SWITCHES.map((name) => [name, valueOf(name)])) as Record<Switch, T>;

export const automationOf = (since: AutomationSince): Automation =>
  eachSwitch((name) => since[name] !== null);

/** A switch that is on already keeps its time, and one that is not named stays as it is. */
export const switched = (
  since: AutomationSince,
  wanted: Partial<Automation>,
  now: Instant,
): AutomationSince =>
  eachSwitch((name) => ((wanted[name] ?? since[name] !== null) ? (since[name] ?? now) : null));
