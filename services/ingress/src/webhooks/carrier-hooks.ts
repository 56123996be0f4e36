import { Injectable } from '@nestjs/common';
import { type CallingCarrier, type Credentials, type Hook, SealedCalls, verifyCall } from '@sanad/carriers';
import { Problem, UUID } from '@sanad/http';
import { ServiceClient } from '@sanad/service-clients';

/** A secret that has been replaced still works for this long. */
const FRESH_MS = 5_000;

/** Checks carriers' calls against what the shipments service has registered. */
@Injectable()
export class CarrierHooks {
  private readonly known = new Map<string, { hook: Hook; askedAt: number }>();
  private readonly asking = new Map<string, Promise<Hook | null>>();

  constructor(
    private readonly services: ServiceClient,
    private readonly sealed: SealedCalls,
  ) {}

  /** Null for an unknown caller. While shipments is down, a carrier that has called since the start is still let in. */
  async callerOf(id: string, credentials: Credentials): Promise<CallingCarrier | null> {
    if (!UUID.test(id)) return null;
    const stored = this.known.get(id);
    const caller = stored && verifyCall(stored.hook, credentials);
    if (caller && performance.now() - stored.askedAt < FRESH_MS) return caller;

    const asking = this.asking.get(id) ?? this.ask(id).finally(() => this.asking.delete(id));
    this.asking.set(id, asking);
    const hook = await asking.catch((error: unknown) => {
      if (!caller) throw error;
      stored.askedAt = performance.now();
      return stored.hook;
    });
    return hook && verifyCall(hook, credentials);
  }

  private async ask(id: string): Promise<Hook | null> {
    try {
      const answer = await this.services.request('shipments', 'GET /internal/hooks/{hook}', { hook: id });
      const hook = {
        ...answer,
        secret: this.sealed.open(answer.secret, `${answer.store_id} ${answer.carrier}`).toString(),
      };
      this.known.set(id, { hook, askedAt: performance.now() });
      return hook;
    } catch (error) {
      if (!(error instanceof Problem && error.status === 404))
        throw Problem.unavailable('The webhook could not be checked; send it again');
      this.known.delete(id);
      return null;
    }
  }
}
