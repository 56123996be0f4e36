import type { Order } from './records';

/** What the channel that an order came from can do. Rules ask for a capability, never for the channel's name. */
export interface SalesChannel {
  /**
   * The channel holds the master record: its prices, lines, address, payments and status. Sanad copies them, and sends
   * changes to the channel. Otherwise Sanad prices, confirms and changes the order itself.
   */
  ownsOrder: boolean;
  /** The channel buys shipping labels. Otherwise the warehouse does. */
  issuesLabels: boolean;
  /** The channel takes status updates as the warehouse works on the order. */
  acceptsStatus: boolean;
  /** The channel decides which branch supplies the order, so a relocation goes through it. Otherwise Sanad reserves stock. */
  allocatesStock: boolean;
}

const SALLA: SalesChannel = {
  ownsOrder: true,
  issuesLabels: true,
  acceptsStatus: true,
  allocatesStock: true,
};

/** Orders placed through Sanad's API, under any channel name. */
const DIRECT: SalesChannel = {
  ownsOrder: false,
  issuesLabels: false,
  acceptsStatus: false,
  allocatesStock: false,
};

/** In the API and in events, a Salla order has no channel name. */
export const salesChannelOf = ({ channel }: Pick<Order, 'channel'>): SalesChannel =>
  channel ? DIRECT : SALLA;
