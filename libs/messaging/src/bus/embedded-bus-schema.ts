import { migration, type RetentionRule } from '@sanad/database';
import { TOPIC_RETENTION_DAYS } from './bus';

export const CreateLog1798675200000 = migration(
  'CreateLog1798675200000',
  `CREATE TABLE log (
     position bigint GENERATED ALWAYS AS IDENTITY (CACHE 1),
     topic text COLLATE "C" NOT NULL,
     key text NOT NULL,
     value bytea NOT NULL,
     headers json NOT NULL,
     appended_at timestamptz NOT NULL DEFAULT now(),
     PRIMARY KEY (topic, position)
   ) WITH (toast_tuple_target = 8160);
   CREATE INDEX log_age ON log USING brin (appended_at);

   CREATE TABLE offsets (
     consumer_group text NOT NULL,
     topic text COLLATE "C" NOT NULL,
     position bigint NOT NULL DEFAULT 0,
     PRIMARY KEY (consumer_group, topic)
   )`,
);

/** A record stays for as long as any group has yet to read it. */
export const LOG_RETENTION: RetentionRule = {
  table: 'log',
  expired: `appended_at < now() - interval '${TOPIC_RETENTION_DAYS} days'
    AND NOT EXISTS (SELECT FROM offsets WHERE offsets.topic = log.topic AND offsets.position < log.position)`,
};
