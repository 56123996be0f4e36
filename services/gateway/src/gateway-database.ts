import { databaseUrl, openDatabase } from '@sanad/database';
import { CreateIdempotency1798675200002 } from '@sanad/http';
import { ExpandFailedTasks1799798400600 } from '@sanad/jobs';
import { ExpandErasedStores1799539200002 } from '@sanad/messaging';
import { ExpandRestoreDetection1799798400501, restoreHooks, type RestoreWatch } from '@sanad/service';
import type { DataSource } from 'typeorm';
import { FORMAT_1 } from './migrations/format-1';
import { FORMAT_2 } from './migrations/format-2';

const CONNECTIONS = 3;

export function openGatewayDatabase(serverUrl: string, watch: RestoreWatch = {}): Promise<DataSource> {
  const migrations = [
    CreateIdempotency1798675200002,
    ...FORMAT_1,
    ExpandErasedStores1799539200002,
    ...FORMAT_2,
    ExpandRestoreDetection1799798400501,
    ExpandFailedTasks1799798400600,
  ];
  return openDatabase(
    databaseUrl(serverUrl, 'gateway'),
    { entities: [], migrations },
    CONNECTIONS,
    restoreHooks(watch, { hasOutbox: false }),
  );
}
