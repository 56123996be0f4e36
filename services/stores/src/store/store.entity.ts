import type {
  AutomationSince,
  ConnectionState,
  Instant,
  Location,
  LostTime,
  StockOwner,
  Store,
} from '@sanad/contracts';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import { automationOf } from './switches';

export type StoreChanges = Partial<StoreRow>;

/** `untried` came from a refresh and has yet to work, so another refresh would not fix it. */
export type TokenHealth = 'working' | 'untried' | 'dead';

/**
 * What is known of a refresh token since a restore. `untried`: Salla has yet to take the access token. `unspent`: it
 * has, and no refresh was due in the lost time. `doubted`: the refresh token may have been used in that time.
 */
type RefreshPause = 'untried' | 'unspent' | 'doubted';

/** What a suspected restore has changed, to put back if it turns out to have lost nothing. */
export interface BeforeRestore extends Pick<StoreRow, 'restored' | 'writes_paused' | 'refresh_pause'> {
  suspected: LostTime;
  fulfillment_since: Instant | null;
}

@Entity('stores')
export class StoreRow {
  @PrimaryColumn('text') id!: string;
  @Column('int') version!: number;
  /** Rises only with what a person sets, so that an update of the connection or the branches makes no form stale. */
  @Column('int') settings_version!: number;
  @Column('text') name!: string;
  @Column('text') timezone!: string;
  @Column('text') stock_owner!: StockOwner;
  @Column('timestamptz') connected_at!: Date;
  @Column('json', { nullable: true }) locations!: Location[] | null;
  @Column('json') automation_since!: AutomationSince;
  @Column('boolean') writes_paused!: boolean;
  @Column('boolean') test_store!: boolean;
  @Column('json', { nullable: true }) restored!: LostTime | null;
  @Column('json', { nullable: true }) before_restore!: BeforeRestore | null;
  /** Set from a restore until the operator has reviewed the store's keys and erasures. */
  @Column('timestamptz', { nullable: true }) unconfirmed_since!: Date | null;

  @Column('text') state!: ConnectionState;
  @Column('text', { nullable: true }) reason!: string | null;
  @Column('boolean') installed!: boolean;
  /** `{access_token, refresh_token}` as JSON, sealed for this store's id. */
  @Column('bytea', { nullable: true }) sealed_tokens!: Buffer | null;
  /** Rises with each new pair, so that an update of an old pair changes nothing. */
  @Column('int') token_generation!: number;
  @Column('text') token_health!: TokenHealth;
  /** Salla's time for the last `app.store.authorize` that was accepted. */
  @Column('timestamptz', { nullable: true }) authorized_at!: Date | null;
  @Column('timestamptz', { nullable: true }) uninstall_reported_at!: Date | null;
  /** By route: the scope that Salla last said it needs, and when. */
  @Column('json') missing_scopes!: Record<string, { scope: string; at: number }>;
  /** As Salla listed them with the tokens. Null if it has not, as for tokens that a person pasted. */
  @Column('json', { nullable: true }) granted_scopes!: string[] | null;

  /** Null without a refresh token. */
  @Column('timestamptz', { nullable: true }) refresh_due_at!: Date | null;
  /** The refresh token is not sent while this is set. */
  @Column('text', { nullable: true }) refresh_pause!: RefreshPause | null;
  /** When to try the token and read the branches next. */
  @Column('timestamptz', { nullable: true }) upkeep_at!: Date | null;
}

export function toStore(row: StoreRow): Store {
  const { id, name, timezone, stock_owner, state, reason, installed, automation_since, writes_paused } = row;
  const connected_at = row.connected_at.toISOString();
  return {
    id,
    name,
    timezone,
    stock_owner,
    connected_at,
    connection: { state, reason, installed },
    locations:
      row.locations?.map((place) => ({ ...place, outside_salla: place.outside_salla ?? false })) ?? null,
    automation: automationOf(automation_since),
    automation_since,
    writes_paused,
    refresh_paused: row.refresh_pause !== null,
    restored: row.restored,
    test_store: row.test_store,
  };
}
