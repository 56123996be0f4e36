import type { Verdict } from '@sanad/messaging';

export type Finding = Pick<Verdict, 'severity' | 'detail' | 'sides' | 'ref'>;

/** An order's open findings, by kind. */
export type Findings = Record<string, Finding>;
