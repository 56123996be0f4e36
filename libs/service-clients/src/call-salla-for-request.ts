import { Problem } from '@sanad/http';
import { SallaApi, SallaFailure, type SendCall } from '@sanad/salla';

/** Well inside the 30 s that the gateway gives a service. */
const TIMEOUT_MS = 20_000;

/** Calls Salla on the live lane for an API request, and turns a failure into the request's refusal. */
export async function callSallaForRequest<T>(
  send: SendCall,
  use: (salla: SallaApi) => Promise<T>,
): Promise<T> {
  try {
    return await use(new SallaApi(send, 'live', { until: Date.now() + TIMEOUT_MS }));
  } catch (error) {
    if (!(error instanceof SallaFailure)) throw error;
    const { kind, message } = error;
    if (kind === 'missing_scope' || kind === 'store_unavailable') throw new Problem(409, kind, message);
    if (kind === 'refused') throw new Problem(502, 'salla_refused', message);
    throw new Problem(503, 'salla_unavailable', message, { retryAfterSeconds: 10 });
  }
}
