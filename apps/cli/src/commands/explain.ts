import type { Explanation } from '@sanad/contracts/api';
import { connectToStore, type StoreOptions } from '../api/connect';
import { printJson, printLines, printTable } from '../print';

const HEADINGS = {
  en: {
    id: 'Id',
    version: 'version',
    gaps: 'Missing',
    attention: 'Needs attention',
    pending: 'Waiting for',
    next: 'What to do',
    nothing: 'Nothing.',
    since: 'since',
    lacks: 'your key lacks the permission',
    also: 'Also allowed now',
    happened: 'What happened',
    serious: 'serious',
    warning: 'warning',
    learned: 'learned',
    columns: ['WHEN', 'WHO SAYS SO', 'WHAT', 'CAUSE'],
  },
  ar: {
    id: 'المعرّف',
    version: 'الإصدار',
    gaps: 'معلومات ناقصة',
    attention: 'يحتاج إلى متابعة',
    pending: 'بانتظار',
    next: 'ما العمل',
    nothing: 'لا شيء.',
    since: 'منذ',
    lacks: 'ينقص مفتاحك الصلاحية',
    also: 'ومسموح الآن أيضًا',
    happened: 'ما الذي حدث',
    serious: 'خطير',
    warning: 'تنبيه',
    learned: 'عُلم في',
    columns: ['الوقت', 'المصدر', 'الحدث', 'السبب'],
  },
};

/** An update that took longer than this says when it came. */
const LATE_MS = 5 * 60_000;

function section(heading: string, lines: (string | false | null)[]): void {
  if (lines.length === 0) return;
  console.log(`\n${heading}`);
  printLines(lines.map((line) => line && `  ${line}`));
}

function print(explanation: Explanation, flags: string): void {
  const {
    order_id,
    version,
    language,
    timezone,
    summary,
    gaps,
    discrepancies,
    pending,
    next_actions,
    allowed_commands,
    timeline,
  } = explanation;
  const [words, comma] = [HEADINGS[language], language === 'ar' ? '،' : ','];
  // Swedish writes a time as 2026-01-31 14:08.
  const clock = new Intl.DateTimeFormat('sv', { timeZone: timezone, dateStyle: 'short', timeStyle: 'short' });
  const when = (at: string): string => clock.format(new Date(at));

  printLines([summary, `${words.id} ${order_id}${version ? `${comma} ${words.version} ${version}` : ''}`]);
  section(
    words.gaps,
    gaps.map(({ text }) => text),
  );
  section(
    words.attention,
    discrepancies.flatMap(({ severity, title, opened_at, detail, sides }) => [
      `${title} (${words[severity]}${comma} ${words.since} ${when(opened_at)})`,
      `  ${detail}`,
      ...sides.map(({ source, value, at }) => `  ${source}: ${value} (${when(at)})`),
    ]),
  );
  section(
    words.pending,
    pending.map(
      ({ text, since, detail }) =>
        `${text}${comma} ${words.since} ${when(since)}${detail ? ` (${detail})` : ''}`,
    ),
  );
  section(words.next, [
    next_actions.length === 0 && words.nothing,
    ...next_actions.flatMap(({ description, command, permission, allowed }, at) => [
      `${at + 1}. ${description}${allowed ? '' : ` (${words.lacks} ${String(permission)})`}`,
      command && `   ${command}${/^sanad (status|stores|dead-letters)/.test(command) ? '' : flags}`,
    ]),
    allowed_commands.length > 0 && `${words.also}: ${allowed_commands.join(', ')}`,
  ]);
  console.log(`\n${words.happened} (${timezone})`);
  printTable(
    ['', ...words.columns],
    timeline.map(({ at, recorded_at, source, text, cause }) => {
      const isLate = recorded_at && Date.parse(recorded_at) - Date.parse(at) > LATE_MS;
      return [
        '',
        when(at),
        source,
        text,
        isLate ? `${cause}${comma} ${words.learned} ${when(recorded_at)}` : cause,
      ];
    }),
  );
}

/** The gateway resolves the name, since it also takes tracking numbers and answers while orders is down. */
export async function explainOrder(
  name: string,
  options: StoreOptions & { lang?: Explanation['language'] },
): Promise<void> {
  if (!/[\p{L}\p{N}]/u.test(name))
    throw new Error('Name the order by its number, its id or a tracking number');
  const { api } = await connectToStore(options);
  const explanation = await api.call('GET /orders/{id}/explanation', {
    id: name.replace(/^id:/, ''),
    query: { lang: options.lang },
  });
  if (options.json) printJson(explanation);
  else print(explanation, options.store ? ` --store ${options.store}` : '');
}
