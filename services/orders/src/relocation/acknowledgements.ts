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
    const write = await findByOperationKey(work.manager, storeId, operation_key);
    if (!write) throw Problem.of('relocation_key_not_found', { key: operation_key });
    if (!movedOf(write)) throw Problem.of('relocation_not_moved', { id: write.id, state: write.state });
    if (!(await isRegistered(work.manager, storeId, system)))
      throw Problem.of('relocation_system_unknown', { field: 'system', system });
    if (!(await saveAcknowledgement(work.manager, write, acknowledgement))) {
      work.afterCommit(() => this.metrics.countDuplicate(storeId, 'acknowledgement'));
      return write;
    }
    await addToRelocationLog(work, write, 'acknowledgement', { reference }, system);
    noteAcknowledged(work, refOf(write), write.because);
    return write;
  }
}
