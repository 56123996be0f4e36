import { Injectable } from '@nestjs/common';
import type { Acknowledgement } from '@sanad/contracts';
import { Problem } from '@sanad/http';
import type { UnitOfWork } from '@sanad/messaging';
import { noteAcknowledged } from '../lifecycle/note-acknowledged';
import { refOf } from '../order/orders.store';
import { isRegistered, saveAcknowledgement } from './acknowledgements.store';
import { movedOf, type RelocationWrite } from './relocation';
import { RelocationMetrics } from './relocation-metrics';
import { addToRelocationLog, findByOperationKey } from './relocations.store';

/** Records that an outside system has booked a move. It can say so by API or by topic. */
@Injectable()
export class Acknowledgements {
  constructor(private readonly metrics: RelocationMetrics) {}

  /** A repeat changes nothing. */
  async acknowledge(
    work: UnitOfWork,
    storeId: string,
    acknowledgement: Acknowledgement,
  ): Promise<RelocationWrite> {
    const { operation_key, system, reference } = acknowledgement;
    const command = await findByOperationKey(work.manager, storeId, operation_key);
    if (!command) throw Problem.of('relocation_key_not_found', { key: operation_key });
    if (!movedOf(command)) throw Problem.of('relocation_not_moved', { id: command.id, state: command.state });
    if (!(await isRegistered(work.manager, storeId, system)))
      throw Problem.of('relocation_system_unknown', { field: 'system', system });
    if (!(await saveAcknowledgement(work.manager, command, acknowledgement))) {
      work.afterCommit(() => this.metrics.countDuplicate(storeId, 'acknowledgement'));
      return command;
    }
    await addToRelocationLog(work, command, 'acknowledgement', { reference }, system);
    noteAcknowledged(work, refOf(command), command.because);
    return command;
  }
}
