import { type Admin, ConfigResourceTypes, type Kafka } from 'kafkajs';
import { setTimeout } from 'node:timers/promises';
import { TOPIC_RETENTION_DAYS } from './bus';
import { KAFKA_PERMISSIONS } from './kafka-permissions';

/** A lone broker flushes its partitions one after another, so more of them only slow it down. */
const PARTITIONS_PER_BROKER = 2;
const LEADER_POLLS = 100;

/** Debezium moves an idle slot by writing here. Nobody reads it. */
export const HEARTBEAT_TOPIC = 'sanad.internal.heartbeats';
const HEARTBEAT_RETENTION = { 'retention.ms': '3600000', 'segment.ms': '3600000' };

export interface PartitionRange {
  partition: number;
  low: bigint;
  high: bigint;
}

export interface TopicSettings {
  topic: string;
  /** Infinity if records are kept for ever. */
  retentionMs: number;
  isCompacted: boolean;
}

/** Topics and offsets. Connects for each call, since an open kafkajs connection burns CPU while idle. */
export class KafkaAdmin {
  private readonly ensured = new Set<string>();

  constructor(private readonly kafka: Kafka) {}

  /** Creates the topics that are missing, and leaves alone any that an operator made. */
  async ensure(topics: string[]): Promise<void> {
    const unchecked = topics.filter((topic) => !this.ensured.has(topic));
    if (unchecked.length === 0) return;
    await this.connected(async (admin) => {
      const existing = await admin.listTopics();
      const { brokers } = await admin.describeCluster();
      for (const topic of unchecked) {
        if (!existing.includes(topic)) await create(admin, topic, brokers.length);
        await waitForLeaders(admin, topic);
        this.ensured.add(topic);
      }
    });
  }

  describe(topics: string[]): Promise<TopicSettings[]> {
    return this.connected(async (admin) => {
      const existing = (await admin.listTopics()).filter((topic) => topics.includes(topic));
      if (existing.length === 0) return [];
      const asked = existing.map((name) => ({ type: ConfigResourceTypes.TOPIC, name }));
      const { resources } = await admin.describeConfigs({ resources: asked, includeSynonyms: false });
      return resources.map(({ resourceName: topic, configEntries }) => {
        const valueOf = (name: string): string =>
          configEntries.find(({ configName }) => configName === name)?.configValue ?? '';
        const retentionMs = Number(valueOf('retention.ms'));
        return {
          topic,
          retentionMs: retentionMs < 0 ? Infinity : retentionMs,
          isCompacted: valueOf('cleanup.policy').includes('compact'),
        };
      });
    });
  }

  async grantPermissions(): Promise<void> {
    await this.connected((admin) => admin.createAcls({ acl: KAFKA_PERMISSIONS }));
  }

  async ranges(topic: string): Promise<PartitionRange[]> {
    await this.ensure([topic]);
    return this.connected((admin) => rangesOf(admin, topic));
  }

  /** By partition. Negative where the group has committed nothing, or kafkajs has reset it. */
  committed(group: string, topic: string): Promise<Map<number, bigint>> {
    return this.connected((admin) => committedOf(admin, group, topic));
  }

  async lag(group: string, topics: string[], before?: Date): Promise<number> {
    await this.ensure(topics);
    return this.connected(async (admin) => {
      let lag = 0n;
      for (const topic of topics) {
        const committed = await committedOf(admin, group, topic);
        // Where no record is that young, kafkajs gives the partition's end.
        const firstsSince = before ? await admin.fetchTopicOffsetsByTimestamp(topic, before.getTime()) : [];
        for (const { partition, low, high } of await rangesOf(admin, topic)) {
          const next = committed.get(partition) ?? low;
          const end = BigInt(firstsSince.find((first) => first.partition === partition)?.offset ?? high);
          const left = end - (next > low ? next : low);
          if (left > 0n) lag += left;
        }
      }
      return Number(lag);
    });
  }

  async rewind(groupId: string, topics: string[]): Promise<void> {
    await this.ensure(topics);
    await this.connected(async (admin) => {
      for (const topic of topics) {
        const oldest = (await rangesOf(admin, topic)).map(({ partition, low }) => ({
          partition,
          offset: String(low),
        }));
        await admin.setOffsets({ groupId, topic, partitions: oldest });
      }
    });
  }

  private async connected<T>(use: (admin: Admin) => Promise<T>): Promise<T> {
    const admin = this.kafka.admin();
    try {
      await admin.connect();
      return await use(admin);
    } finally {
      await admin.disconnect();
    }
  }
}

/** The partitions are fixed for the life of a topic: adding any would move keys and break their order. */
async function create(admin: Admin, topic: string, brokers: number): Promise<void> {
  const replicas = Math.min(3, brokers);
  const settings = {
    'retention.ms': String(TOPIC_RETENTION_DAYS * 86_400_000),
    'min.insync.replicas': String(Math.max(1, replicas - 1)),
    // A partner's client may lack the codec that the broker would recompress to.
    'compression.type': 'producer',
    ...(topic === HEARTBEAT_TOPIC && HEARTBEAT_RETENTION),
  };
  const configEntries = Object.entries(settings).map(([name, value]) => ({ name, value }));
  // kafkajs's own wait for leaders throws when a KRaft broker has not learned of the new topic yet.
  await admin.createTopics({
    waitForLeaders: false,
    topics: [
      { topic, numPartitions: brokers * PARTITIONS_PER_BROKER, replicationFactor: replicas, configEntries },
    ],
  });
}

async function waitForLeaders(admin: Admin, topic: string): Promise<void> {
  for (let polls = 1; ; polls++) {
    try {
      await rangesOf(admin, topic); // Only a partition's leader answers this.
      return;
    } catch (error) {
      if (
        polls === LEADER_POLLS ||
        !(error instanceof Error && /leader|topic-partition/i.test(error.message))
      )
        throw error;
    }
    await setTimeout(100);
  }
}

async function rangesOf(admin: Admin, topic: string): Promise<PartitionRange[]> {
  const offsets = await admin.fetchTopicOffsets(topic);
  return offsets.map(({ partition, low, high }) => ({ partition, low: BigInt(low), high: BigInt(high) }));
}

async function committedOf(admin: Admin, groupId: string, topic: string): Promise<Map<number, bigint>> {
  const topics = await admin.fetchOffsets({ groupId, topics: [topic] });
  return new Map(topics.flatMap(({ partitions }) => partitions.map((p) => [p.partition, BigInt(p.offset)])));
}
