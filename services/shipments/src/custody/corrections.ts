import { Refusal, refuse } from '@sanad/refusals';
import type { Observation } from '../model/observation';
import type { Rules } from './assess-observations';
import { derive, type Evidence } from './derive';

export interface CorrectionOutcome {
  observation_id: string;
  /** False if another source's time still stands. It does until a person upholds this observation. */
  used: boolean;
}

/** A review would lift the rules, so a correction is held to them before it has one. */
export function checkCorrection(
  correction: Observation,
  evidence: Evidence,
  rules: Rules,
): Refusal | undefined {
  const observations = [...evidence.observations, { ...correction, twin: null }];
  const verdict = derive({ ...evidence, observations }, rules).assessed.find(
    ({ observation }) => observation.id === correction.id,
  );
  if (verdict?.state === 'accepted') return;
  return refuse('correction_impossible', { field: 'occurred_at', cause: String(verdict?.reason) });
}
