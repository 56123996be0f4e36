import ipaddr from 'ipaddr.js';
import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import type { BlockList } from 'node:net';

export class RefusedTarget extends Error {}

/** The operator's networks may be reached in any way. Any other address must be public, and reached over TLS. */
export function whyRefused(address: string, isTls: boolean, allowed: BlockList): string | null {
  // An IPv4 address that is written as IPv6 is judged as what it is.
  const ip = ipaddr.process(address);
  if (allowed.check(ip.toString(), ip.kind())) return null;
  // Only 2000::/3 is given out, and the rest of IPv6 has more ways to spell an inner address than have names.
  const isPublic =
    ip.range() === 'unicast' && (ip.kind() === 'ipv4' || ip.match(ipaddr.parseCIDR('2000::/3')));
  if (!isPublic) return 'is not a public address. The operator can allow it in SANAD_WEBHOOK_NETWORKS';
  return isTls ? null : 'must be https';
}

/** Every address of a URL's host. Connect to these alone: the name may resolve to others a moment later. */
export async function addressesOf(url: URL, allowed: BlockList): Promise<LookupAddress[]> {
  const addresses = await lookup(url.hostname.replace(/^\[|\]$/g, ''), { all: true });
  for (const { address } of addresses) {
    const why = whyRefused(address, url.protocol === 'https:', allowed);
    if (why) throw new RefusedTarget(why);
  }
  return addresses;
}
