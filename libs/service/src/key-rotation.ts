import { allowRewriting, repin, rowSet } from '@sanad/database';
import type { Job, Jobs } from '@sanad/jobs';
import { firstCause, type Outbox, reviseFindings } from '@sanad/messaging';
import { type EncryptionKeys, Sealer } from '@sanad/secrets';
import type { DataSource, EntityManager } from 'typeorm';

/** A webhook's body may have a megabyte. */
const PAGE_ROWS = 100;

export interface SealedColumn {
  table: string;
  column: string;
  primaryKey: string[];
  /** SQL for the owner that it was sealed for, if that is not its primary key, joined by spaces. */
  owner?: string;
  /** If it has another than the service's own. Such a column is text, in base64, as it is on the bus. */
  sharedPurpose?: string;
}

export interface Sealing {
  keys: EncryptionKeys;
  purpose: string;
  columns: SealedColumn[];
}

type Row = { place: string; owner: string; key: string[]; sealed: Buffer };

export const keyPinOf = (purpose: string): string => `key for ${purpose}`;

/** Seals all that a service stores again, under the current key, and then records that the previous one is not needed. */
export class KeyRotation {
  private readonly job: Job;
  /** The columns that this pass has yet to finish, and the last key that it has seen of the first. */
  private left: SealedColumn[];
  private after: string[] | undefined;
  private hasFoundOld = false;

  private constructor(
    private readonly sealing: Sealing,
    private readonly database: DataSource,
    private readonly outbox: Outbox,
    jobs: Jobs,
  ) {
    this.left = [...sealing.columns];
    this.job = jobs.start('key rotation', () => this.step(), { pollMs: 60_000 });
  }

  static async start(
    sealing: Sealing,
    database: DataSource,
    outbox: Outbox,
    jobs: Jobs,
  ): Promise<KeyRotation> {
    await report(outbox, `The ${outbox.service} service still needs the previous encryption key`);
    return new KeyRotation(sealing, database, outbox, jobs);
  }

  private async step(): Promise<boolean> {
    const { keys, purpose, columns } = this.sealing;
    const [column] = this.left;
    if (column) {
      this.after = await this.database.transaction((manager) => this.sealPage(manager, column));
      if (!this.after) this.left.shift();
    } else if (this.hasFoundOld) {
      // A row that was read before its turn may have been written back as it was, so the last pass finds nothing.
      this.left = [...columns];
      this.hasFoundOld = false;
    } else {
      await report(this.outbox, null, (manager) =>
        repin(manager, keyPinOf(purpose), new Sealer(keys, purpose).fingerprint),
      );
      void this.job.stop();
    }
    return true;
  }

  /** Gives the last row's key, unless that was the table's last. */
  private async sealPage(manager: EntityManager, sealed: SealedColumn): Promise<string[] | undefined> {
    const {
      table,
      column,
      primaryKey,
      sharedPurpose,
      owner = `concat_ws(' ', ${primaryKey.join()})`,
    } = sealed;
    const key = primaryKey.join();
    const isLater = this.after
      ? `(${key}) > (${primaryKey.map((_name, at) => `$${at + 1}`).join()})`
      : 'true';
    const rows = await manager.query<Row[]>(
      `SELECT ctid::text AS place, ${owner} AS owner, ARRAY[${primaryKey.map((name) => `${name}::text`).join()}] AS key,
              ${sharedPurpose ? `decode(${column}, 'base64')` : column} AS sealed
       FROM ${table} WHERE ${column} IS NOT NULL AND ${isLater} ORDER BY ${key} LIMIT ${PAGE_ROWS} FOR UPDATE`,
      this.after,
    );
    const sealer = new Sealer(this.sealing.keys, sharedPurpose ?? this.sealing.purpose);
    const renewed = rows.flatMap(({ place, owner, sealed }) => {
      const again = sealer.sealAgain(sealed, owner);
      return again ? { place, sealed: sharedPurpose ? again.toString('base64') : again } : [];
    });
    if (renewed.length > 0) {
      this.hasFoundOld = true;
      const given = rowSet({ place: 'text', sealed: sharedPurpose ? 'text' : 'bytea' }, renewed);
      await allowRewriting(manager);
      await manager.query(
        `UPDATE ${table} SET ${column} = renewed.sealed FROM (${given.select}) AS renewed WHERE ${table}.ctid = renewed.place::tid`,
        given.parameters,
      );
    }
    return rows[PAGE_ROWS - 1]?.key;
  }
}

function report(
  outbox: Outbox,
  detail: string | null,
  also?: (manager: EntityManager) => Promise<void>,
): Promise<void> {
  const finding = {
    kind: 'key_rotating',
    subject: `service:${outbox.service}`,
    severity: 'warning',
    detail,
  } as const;
  return outbox.transaction(async (work) => {
    await also?.(work.manager);
    await reviseFindings(work, '', [finding], firstCause());
  });
}
