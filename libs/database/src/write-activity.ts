import { Activity } from '@sanad/workers';
import type { QueryResult } from 'pg';
import type { AfterQueryEvent, DataSource, EntitySubscriberInterface } from 'typeorm';

/** Notified of each statement of this process that may have changed a row. */
class WriteActivity extends Activity implements EntitySubscriberInterface {
  afterQuery({ query, rawResults }: AfterQueryEvent): void {
    if ((rawResults as QueryResult | undefined)?.rowCount && !/^\s*SELECT/.test(query)) this.notify();
  }
}

export function activityOf({ subscribers }: DataSource): Activity {
  const known = subscribers.find((subscriber) => subscriber instanceof WriteActivity);
  const activity = known ?? new WriteActivity();
  if (!known) subscribers.push(activity);
  return activity;
}
