import type { Movement, Shortage } from '@sanad/contracts';
import { type FirstRequest, Problem, repeatedRequest } from '@sanad/http';

/** Why nothing was done. It is an answer: the API sends it as a problem, and a command's sender gets it as an event. */
export class Refusal {
  constructor(
    readonly code: string,
    readonly detail: string,
    readonly about: { field?: string; shortages?: Shortage[]; first?: FirstRequest } = {},
  ) {}

  static invalid(field: string, fault: string): Refusal {
    return new Refusal('invalid_request', `${field} ${fault}`, { field });
  }

  static short(shortages: Shortage[]): Refusal {
    const named = shortages
      .slice(0, 5)
      .map(
        ({ item, location, wanted, available }) =>
          `${wanted} of ${item} at ${location}, which has ${available}`,
      );
    return new Refusal('insufficient_stock', `This would oversell: it needs ${named.join('; ')}`, {
      shortages,
    });
  }

  static ownedBySalla(item: string): Refusal {
    return new Refusal(
      'stock_owned_by_salla',
      `Item ${item} is Salla's, and the store's stock_owner is salla. Change it in Salla, or set stock_owner to ledger`,
    );
  }

  /** `first` is the movement that the request would repeat. */
  static repeated(subject: string, { seq, recorded_at }: Movement): Refusal {
    const first = { id: String(seq), at: recorded_at };
    return new Refusal('repeated_request', repeatedRequest(subject, first).message, { first });
  }

  toProblem(): Problem {
    const { field, ...about } = this.about;
    if (field) return Problem.invalid({ field, message: this.detail });
    return new Problem(this.code === 'not_found' ? 404 : 409, this.code, this.detail, about);
  }
}
