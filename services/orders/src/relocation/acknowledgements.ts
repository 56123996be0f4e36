import { Injectable } from '@nestjs/common';
import type { Acknowledgement } from '@sanad/contracts';
import { Problem } from '@sanad/http';
import type { UnitOfWork } from '@sanad/messaging';
import { noteAcknowledged } from '../lifecycle/note-acknowledged';
import { refOf } from '../order/orders.store';
import { type Command, movedOf } from './relocation';
import { addToLedger } from './relocation-ledger';
import { Relocations } from './relocations';

/** Each system says for itself that it has booked a move, by API or by topic. */
@Injectable()
export class Acknowledgements {
  constructor(private readonly relocations: Relocations) {}

  /** A repeat changes nothing. */
  async acknowledge(
    work: UnitOfWork,
    storeId: string,
    { operation_key, system, reference }: Acknowledgement,
  ): Promise<Command> {
    const { manager } = work;
    const command = await this.relocations.withKey(manager, storeId, operation_key);
    if (!command) throw Problem.notFound('relocation with that operation key');
    if (!movedOf(command))
      throw new Problem(
        409,
        'not_moved',
        `Relocation ${command.id} is ${command.state}, and has no move to acknowledge`,
      );
    const registered = await manager.query<unknown[]>('SELECT FROM systems WHERE store_id = $1 AND id = $2', [
      storeId,
      system,
    ]);
    if (registered.length === 0) throw Problem.invalidField('system', 'is not registered in this store');
    const first = await manager.query<unknown[]>(
      `INSERT INTO acknowledgements AS held VALUES ($1, $2, now(), $3) ON CONFLICT (relocation_id, system)
       DO UPDATE SET acknowledged_at = now(), reference = $3 WHERE held.acknowledged_at IS NULL RETURNING 1`,
      [command.id, system, reference],
    );
    if (first.length === 0) {
      work.afterCommit(() => this.relocations.suppressed(storeId, 'acknowledgement'));
      return command;
    }
    await addToLedger(work, command, 'acknowledgement', { reference }, system);
    noteAcknowledged(work, refOf(command), command.because);
    return command;
  }
}
