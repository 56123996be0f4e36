import { State } from '../parts/text';
import type { StateCode } from '../words/terms';

export const RELOCATION_STATES: StateCode[] = [
  'prepared',
  'preflight_failed',
  'sending',
  'rejected',
  'accepted',
  'unknown',
  'reconciling',
  'confirmed',
  'accepted_unverified',
  'exception',
  'reviewed',
  'compensated',
  'closed',
];

/** The contract leaves the state open, so that a new one breaks no reader. */
export function RelocationState({ of }: { of: { state: string } }) {
  return <State is={RELOCATION_STATES.find((state) => state === of.state) ?? 'unknown'} />;
}

export const Outcome = ({ moved }: { moved: boolean | null }) => (
  <State is={moved === null ? 'unknown' : moved ? 'moved' : 'unmoved'} />
);
