import type { CarrierView, Paths, RegisterCarrier } from '@sanad/contracts/api';
import { readFile } from 'node:fs/promises';
import { connectToStore, type StoreOptions } from '../api/connect';
import { printable, printJson, printLines, printResult, printTable } from '../print';

const PRESETS = ['aramex', 'smsa', 'dhl'] as const;

interface CarrierOptions
  extends StoreOptions, Pick<RegisterCarrier, 'preset' | 'timezone' | 'check' | 'header' | 'secret'> {
  knownAs?: string[];
  field?: Paths;
  code?: RegisterCarrier['codes'];
}

export async function listCarriers(options: StoreOptions): Promise<void> {
  const { api } = await connectToStore(options);
  const carriers = await api.all('GET /carriers');
  if (options.json) {
    printJson(carriers);
    return;
  }
  printTable(
    ['ID', 'PRESET', 'ZONE', 'WEBHOOKS', 'IN SALLA'],
    carriers.map(({ id, preset, timezone, webhook_path, known_as }) => [
      id,
      preset,
      timezone,
      webhook_path,
      known_as.join(', '),
    ]),
  );
}

function describeWebhooks({ id, webhook_path, check, header }: CarrierView): string {
  if (!webhook_path) return 'It has no secret, so it can send reports and no webhooks.';
  return check === 'url'
    ? `Its webhooks go to ${webhook_path} on the ingress port, with the secret in the URL. "sanad carriers address ${id}" prints the whole path.`
    : `Its webhooks go to ${webhook_path} on the ingress port, with the ${check} in ${header}.`;
}

export async function printCarrierAddress(id: string, options: StoreOptions): Promise<void> {
  const { api } = await connectToStore(options);
  const address = await api.call('GET /carriers/{id}/address', { id });
  printResult(address, options, address.path);
}

/** What is not given stays as it was, unless a preset is: that starts afresh. */
export async function addCarrier(id: string, options: CarrierOptions): Promise<void> {
  const { api } = await connectToStore(options);
  const stored = (await api.all('GET /carriers')).find((carrier) => carrier.id === id);
  const { preset, field, code } = options;
  const [mapping, reset] = preset
    ? [undefined, null]
    : [stored as Pick<RegisterCarrier, 'fields' | 'codes'> | undefined, undefined];
  const carrier = await api.call('PUT /carriers/{id}', {
    id,
    body: {
      version: stored?.version ?? 0,
      preset:
        preset ??
        PRESETS.find((name) => name === stored?.preset) ??
        PRESETS.find((name) => name === id.toLowerCase()),
      known_as: options.knownAs ?? reset,
      timezone: options.timezone,
      secret: options.secret,
      check: options.check,
      header: options.header,
      fields: field ? { ...mapping?.fields, ...field } : reset,
      codes: code ? { ...mapping?.codes, ...code } : reset,
    },
  });
  if (options.json) {
    printJson(carrier);
    return;
  }
  const lines = [
    `${id} carries the shipments that Salla gives to: ${carrier.known_as.join(', ')}`,
    describeWebhooks(carrier),
    carrier.timezone === null &&
      'It has no zone, so a time that gives none will be quarantined. --timezone declares one.',
    carrier.rests_on &&
      `The preset rests on: ${carrier.rests_on} Check it against one real waybill with "sanad carriers try".`,
  ];
  printLines(lines);
}

/** Exits non-zero if any of it would be kept unread or quarantined. */
export async function tryCarrier(id: string, file: string, options: StoreOptions): Promise<void> {
  const payload = await readFile(file, 'utf8');
  const { api } = await connectToStore(options);
  const trial = await api.call('POST /carriers/{id}/trial', { id, body: { payload } });
  const { observations, fault } = trial;
  if (fault !== null || observations.some(({ doubt }) => doubt)) process.exitCode = 1;
  if (options.json) {
    printJson(trial);
    return;
  }
  if (observations.length > 0)
    printTable(
      ['PARCEL', 'CODE', 'MEANS', 'TIME AS SENT', 'INSTANT'],
      observations.map((observation) => [
        observation.subject,
        observation.code,
        observation.type ?? 'unknown',
        observation.time_as_sent,
        observation.occurred_at ?? observation.doubt,
      ]),
    );
  if (fault !== null) console.log(printable(`It would be kept unread. ${fault}`));
}
