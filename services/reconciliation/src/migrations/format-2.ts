import { migration } from '@sanad/database';

export const FORMAT_2 = [
  migration(
    'ExpandDeadlinesVersion1799798400400',
    `ALTER TABLE stores ADD deadlines_version int NOT NULL DEFAULT 0`,
  ),
];
