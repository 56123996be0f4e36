import { type Caller, OPERATOR } from '@sanad/access';
import { Problem } from '@sanad/http';

/** Few enough for the header that carries a caller to the services. */
const MAX_ISSUERS = 100;

/** Whoever issues a key sees it, and so does anybody who may be holding the key that they did it with. */
export function issuersOfKeyFrom({ id, issuers }: Caller, holderId: string): string[] {
  const chain = [...new Set([id, ...issuers])].filter((issuer) => issuer !== holderId);
  if (chain.length > MAX_ISSUERS) throw Problem.of('too_many_issuers', { most: MAX_ISSUERS });
  return chain;
}

/**
 * An inviter sees the link, and could open it. The operator's invitations are trusted even so: somebody has to be the
 * first to say who is who, and the operator controls the databases anyway.
 */
export const issuersOfInvitationFrom = (caller: Caller, userId: string): string[] =>
  issuersOfKeyFrom(caller, userId).filter((issuer) => issuer !== OPERATOR.id);

/** A verification is worth something only from somebody who could not have opened the invitation. */
export function requireThirdPerson(caller: Caller, key: { user_id: string | null; issuers: string[] }): void {
  const involved = [key.user_id, ...key.issuers];
  if ([caller.id, ...caller.issuers].some((id) => involved.includes(id)))
    throw Problem.of('not_a_third_person');
}
