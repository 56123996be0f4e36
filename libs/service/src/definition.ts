import type { Provider, Type } from '@nestjs/common';
import {
  CreatePins1798675200000,
  type DatabaseSchema,
  databaseUrl,
  ExpandRewriting1799539200001,
  openDatabase,
  type RetentionRule,
} from '@sanad/database';
import { CreateIdempotency1798675200002, ExpandRecentWrites1799798400100 } from '@sanad/http';
import { ExpandFailedTasks1799798400600, type StoredTime } from '@sanad/jobs';
import {
  AddDeadLetterOrders1799280000000,
  AddFindingSides1799280000001,
  CreateMessaging1798675200001,
  CreateStandingFindings1798761600001,
  ExpandErasedStores1799539200002,
  ParkedMessage,
} from '@sanad/messaging';
import type { DataSource } from 'typeorm';
import type { RestoreHandlers } from './restores/restore-decisions';
import { restoreHooks, type RestoreWatch } from './restores/restore-hooks';
import {
  ExpandOutboxProgress1799798400502,
  ExpandRestoreDetection1799798400501,
  ExpandRestores1799539200000,
} from './restores/restores-schema';
import type { OtherRows } from './store-eraser';

/** Shared by the relay, consumers, scheduled jobs and requests. None holds one while it waits for another, or for a call. */
const CONNECTIONS = 6;

/** What is particular to a service. `startService` adds what they all have. */
export interface ServiceDefinition extends DatabaseSchema, RestoreHandlers {
  name: string;
  retention: RetentionRule[];
  /** The times that must be corrected if a clock has run ahead. */
  storedTimes?: StoredTime[];
  /** For erasing a store. They go first, in this order. */
  otherStoreRows?: OtherRows;
  /** How long its consumers may pause under load, to gather larger batches and to let more urgent work go first. */
  maxConsumerPauseMs?: number;
  /** The root module, which imports one module for each feature. */
  module: Type;
  /** What depends on the host's settings and keys. Every module can inject these. */
  sharedProviders: Provider[];
}

/** Those of the tables that every service on the bus has. */
export const SHARED_TIMES: StoredTime[] = [
  { table: 'standing_findings', column: 'raised_at' },
  { table: 'erased_stores', column: 'swept_at' },
  { table: 'republications', column: 'stepped_at' },
  { table: 'recent_writes', column: 'written_at' },
  { table: 'idempotency', column: 'lease_until', where: 'completed_at IS NULL', longestWaitMs: 300_000 },
];

/** Injection tokens for what has no class of its own. */
export const LOGGER = Symbol('logger');
export const SERVE_METRICS = Symbol('serve metrics');

export function openServiceDatabase(
  serverUrl: string,
  service: ServiceDefinition,
  watch: RestoreWatch = {},
): Promise<DataSource> {
  const shared = [
    CreatePins1798675200000,
    CreateMessaging1798675200001,
    CreateIdempotency1798675200002,
    CreateStandingFindings1798761600001,
    AddDeadLetterOrders1799280000000,
    AddFindingSides1799280000001,
    ExpandRestores1799539200000,
    ExpandRewriting1799539200001,
    ExpandErasedStores1799539200002,
    ExpandRecentWrites1799798400100,
    ExpandFailedTasks1799798400600,
    ExpandRestoreDetection1799798400501,
    ExpandOutboxProgress1799798400502,
  ];
  return openDatabase(
    databaseUrl(serverUrl, service.name),
    { entities: [ParkedMessage, ...service.entities], migrations: [...shared, ...service.migrations] },
    CONNECTIONS,
    restoreHooks(watch, { hasOutbox: true }),
  );
}

/** The controllers and consumers of a module, and of every module that it imports. */
export function controllersOf(module: Type): Type[] {
  const read = (key: string): Type[] => (Reflect.getMetadata(key, module) as Type[] | undefined) ?? [];
  return [...new Set([...read('imports').flatMap(controllersOf), ...read('controllers')])];
}
