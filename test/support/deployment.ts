import { environmentOf, readCompose, startDeployedServers } from '@sanad/testing';
import { outsideServer } from './outside-server';
import { testPort } from './ports';

export const OUTBOX_OWNERS = [
  ...['ingress', 'stores', 'backfill', 'orders'],
  ...['inventory', 'shipments', 'egress', 'accounting', 'reconciliation'],
];
export const SERVICES = [...OUTBOX_OWNERS, 'gateway'];

/** Has a stand-in for the collector, which notes whose traces it gets. */
export async function startDeployment(folder, settings) {
  const tracedServices = new Set();
  const collectorUrl = await outsideServer((_request, body) => {
    tracedServices.add(/sanad-[a-z]+/.exec(body)?.[0]);
    return {};
  });
  return { ...(await startDeployedServers(folder, settings)), folder, collectorUrl, tracedServices };
}

/** One instance of each service, with Compose's command and environment. Stands where a `NodeProcess` would. */
export class Fleet {
  ports = {};
  containers;
  processes = {};
  exited;

  constructor(
    public deployment,
    private launch,
  ) {}

  /** `settings` are what an operator would put in .env. A restart keeps the ports. */
  async start(settings, gatewayUrl, ingressUrl) {
    const { envFile, connect } = this.deployment;
    this.containers = await readCompose(envFile, { ...settings, SANAD_PUBLIC_URL: ingressUrl });
    this.ports.gateway = new URL(gatewayUrl).port;
    for (const name of OUTBOX_OWNERS) this.ports[name] ??= await testPort();
    for (const name of SERVICES)
      this.processes[name] = this.serve(name, this.ports[name], new URL(ingressUrl).port, {
        TZ: settings.TZ,
      });
    this.exited = Promise.all(this.all.map(({ exited }) => exited)).then(
      (codes) => codes.find((code) => code !== 0) ?? (codes.includes(null) ? null : 0),
    );
    // As Compose's depends_on has it.
    this.deployment.connecting ??= this.ready().then(() => connect.start());
    this.deployment.connecting.catch(() => (this.deployment.connecting = undefined));
    return this;
  }

  /** Without a port, it is one more instance, which only the bus reaches. */
  serve(name, port = 0, ingressPort = 0, more = {}) {
    const places = [
      '--host',
      '127.0.0.1',
      '--port',
      port,
      '--ingress-host',
      '127.0.0.1',
      '--ingress-port',
      ingressPort,
    ];
    return this.launch([...this.containers[name].command, ...places.map(String)], {
      ...this.settingsOf(name),
      ...more,
    });
  }

  async restart(name, more = {}) {
    expect(await this.processes[name].stop()).toBe(0);
    this.processes[name] = this.serve(name, this.ports[name], 0, more);
    await this.processes[name].ready();
  }

  settingsOf(name) {
    const settings = Object.entries(environmentOf(this.containers[name]));
    return Object.fromEntries(settings.map(([setting, value]) => [setting, this.onLoopback(value)]));
  }

  onLoopback(text) {
    const { postgresPort, clientsBroker, collectorUrl } = this.deployment;
    return text
      .replace('@postgres:5432', `@127.0.0.1:${postgresPort}`)
      .replace(/^kafka:9092$/, clientsBroker)
      .replace('http://otel-collector:4318', collectorUrl)
      .replace(/^http:\/\/([a-z]+):4700$/, (_url, name) => `http://127.0.0.1:${this.ports[name]}`);
  }

  get all() {
    return Object.values(this.processes);
  }

  get stdout() {
    return this.all.map(({ stdout }) => stdout).join('');
  }

  get stderr() {
    return this.all.map(({ stderr }) => stderr).join('');
  }

  ready() {
    return Promise.all(this.all.map((process) => process.ready()));
  }

  signal(signal) {
    for (const process of this.all) process.signal(signal);
  }

  stop(signal = 'SIGTERM') {
    this.signal(signal);
    return this.exited;
  }
}
