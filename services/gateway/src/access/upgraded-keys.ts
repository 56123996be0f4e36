import { Injectable } from '@nestjs/common';
import { type Binding, type Caller, hasPermission } from '@sanad/access';
import { ID } from '@sanad/http';
import { DataSource } from 'typeorm';
import { lockAccess } from './access.store';
import { Keyring } from './keyring';
import { bindUpgradedHolder } from './upgraded-keys.store';

const BOUND_ROUTE =
  /^\/v1\/stores\/([^/]+)\/(?:payment-providers\/([^/]+)\/\w+|(?:relocations\/)?acknowledgements)$/;

export const mayBindKey = (path: string): boolean => BOUND_ROUTE.test(path);

/** The body has yet to be validated, so it may be anything. */
function systemsIn(body: unknown): unknown[] {
  const { acknowledgements } = Object(body) as { acknowledgements?: unknown };
  const entries: unknown[] = Array.isArray(acknowledgements) ? acknowledgements : [body];
  return entries.map((entry) => (Object(entry) as { system?: unknown }).system);
}

/**
 * Keys from before they were bound to providers and systems. Nothing recorded which of them was a payment adapter's and
 * which an ERP's, so each is bound to what it is seen to use.
 */
@Injectable()
export class UpgradedKeys {
  constructor(
    private readonly database: DataSource,
    private readonly keyring: Keyring,
  ) {}

  /** The caller to pass on. Only a request that would be refused costs a query. */
  async bindOnUse(caller: Caller, path: string, body: unknown): Promise<Caller> {
    const [, store, provider] = BOUND_ROUTE.exec(path) ?? [];
    if (store !== caller.store) return caller;
    const binding: Binding = provider === undefined ? 'systems' : 'providers';
    if (!hasPermission(caller, provider === undefined ? 'orders.acknowledge' : 'payments.provide'))
      return caller;
    const unbound = [...new Set(provider === undefined ? systemsIn(body) : [provider])].filter(
      (id): id is string => typeof id === 'string' && ID.test(id) && !caller[binding]?.includes(id),
    );
    if (unbound.length === 0) return caller;

    const bound = await this.database.transaction(async (manager) => {
      await lockAccess(manager, store);
      return bindUpgradedHolder(manager, { store, id: caller.id }, binding, unbound);
    });
    if (!bound) return caller;
    this.keyring.forget();
    return { ...caller, [binding]: bound };
  }
}
