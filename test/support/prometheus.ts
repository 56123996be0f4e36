import { ServerProcess } from '@sanad/local-servers';
import { eventually } from '@sanad/testing';
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { testPort } from './ports';
import { ADMIN_KEY, scratchFolder, send } from './sanad';

export const ALERTS = resolve('deploy/prometheus/alerts.yml');

export function promtool(...args) {
  const { status, stdout, stderr } = spawnSync('promtool', args, { encoding: 'utf8' });
  return { status, printed: stdout + stderr };
}

/** A real one, on loopback, with the shipped alerts. It scrapes one gateway each second. */
export class Prometheus {
  private readonly startedAt = Date.now() / 1000;

  constructor(
    private readonly url,
    private readonly server,
  ) {}

  static async scraping(gatewayUrl) {
    const [folder, address] = [scratchFolder(), `127.0.0.1:${await testPort()}`];
    const job = {
      job_name: 'gateway',
      authorization: { credentials: ADMIN_KEY },
      static_configs: [{ targets: [new URL(gatewayUrl).host] }],
    };
    const global = { scrape_interval: '1s', evaluation_interval: '2s' };
    const config = join(folder, 'prometheus.yml');
    writeFileSync(config, JSON.stringify({ global, rule_files: [ALERTS], scrape_configs: [job] }));
    const server = await ServerProcess.start({
      name: 'Prometheus',
      command: [
        'prometheus',
        `--config.file=${config}`,
        `--storage.tsdb.path=${folder}/data`,
        `--web.listen-address=${address}`,
      ],
      options: {},
      logFile: join(folder, 'log'),
      stopSignal: 'TERM',
      isReady: () =>
        send(`http://${address}/-/ready`, {}).then(
          ({ status }) => status === 200,
          () => false,
        ),
    });
    return new Prometheus(`http://${address}`, server);
  }

  stop() {
    return this.server.stop();
  }

  async get(path, parameters = {}) {
    const { body } = await send(`${this.url}/api/v1/${path}?${new URLSearchParams(parameters)}`, {});
    if (body.status !== 'success') throw new Error(`${body.error}: ${JSON.stringify(parameters)}`);
    return body.data;
  }

  /** The numbers that a panel would draw: now, or since the start. A ratio of nothing is not one. */
  async numbers(query, instant = true) {
    const range = { start: this.startedAt, end: Date.now() / 1000, step: 1 };
    const { result } = await (instant
      ? this.get('query', { query })
      : this.get('query_range', { query, ...range }));
    return result
      .flatMap(({ value, values }) => values ?? [value])
      .map(([, text]) => Number(text))
      .filter(Number.isFinite);
  }

  /** Resolves once it holds a scrape that began after the call. */
  async scraped() {
    const now = Date.now() / 1000;
    await eventually(async () =>
      expect(await this.numbers(`timestamp(up) > ${now} and up == 1`)).toHaveLength(1),
    );
  }

  async alertRules() {
    return (await this.get('rules')).groups.flatMap(({ rules }) => rules);
  }
}
