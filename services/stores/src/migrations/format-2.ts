import { migration } from '@sanad/database';

export const FORMAT_2 = [
  migration(
    'ExpandSettingsVersion1799798400400',
    `ALTER TABLE stores ADD settings_version int NOT NULL DEFAULT 1`,
  ),

  migration(
    'ExpandTestStores1799798400500',
    'ALTER TABLE stores ADD test_store boolean NOT NULL DEFAULT false',
  ),

  migration(
    'ExpandRestoreReview1799798400503',
    'ALTER TABLE stores ADD before_restore json, ADD unconfirmed_since timestamptz',
  ),

  migration('ExpandGrantedScopes1799798400700', 'ALTER TABLE stores ADD granted_scopes json'),
];
