import type { Permission } from '@sanad/access';
import type { Instant, JournalEntry, Order, Relocation, Shipment } from '@sanad/contracts';
import type { Translations } from '@sanad/http';
import type { Wait } from './waits';

// What each owner knows of an order's past and present, for the gateway to explain. None has a customer's details.

export interface AuditFact {
  recorded_at: Instant;
  /** When it was true, by its actor's clock. */
  stamp: Instant | null;
  actor: string;
  action: string;
  /** If the action is an order command: its button's label. */
  command_label?: Translations;
  source: string;
  reason: string | null;
  version: number;
  changed: string[];
  /** Those of them that had a value before. The others only became known. */
  replaced: string[];
  /** The status that it led to, if it changed that. */
  status: Order['status'] | null;
  relocation_id: string | null;
  entry_ids: string[];
  correlation_id: string;
  causation_id: string;
}

export interface OrderTimelineData {
  order: Order & { version: number };
  timezone: string;
  /** The newest, oldest first. */
  audit: AuditFact[];
  /** How many older entries are left out. */
  earlier: number;
  journal: JournalEntry[];
  relocations: Relocation[];
  bookings: { system: string; version: number | null; at: Instant }[];
  waits: Wait[];
  /** Those that the order allows now. */
  commands: { command: string; permission: Permission }[];
}

export interface StockTimelineData {
  /** What the ledger has booked for it. `units` is below zero for those that left. */
  steps: { at: Instant; item: string; location: string; held: number; units: number }[];
  waits: Wait[];
}

export interface ShippingTimelineData {
  shipments: (Shipment & {
    scans: {
      at: Instant;
      received_at: Instant;
      type: string;
      source: string;
      by: string | null;
      state: string;
    }[];
    reviews: { at: Instant; verdict: string; actor: string; reason: string }[];
    writes: { at: Instant; handover: string; state: string; requested_by: string }[];
  })[];
  waits: Wait[];
}
