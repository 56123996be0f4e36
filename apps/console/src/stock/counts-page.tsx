import type { Api } from '@sanad/contracts/api';
import type { FileSummary } from '@sanad/sheets';
import { call } from '../api/client';
import { previewWithAnswers } from '../files/file-questions';
import { FileRead } from '../files/file-read';
import { Action } from '../parts/dialog';
import { ChoiceField, FileField } from '../parts/fields';
import { Section } from '../parts/layout';
import { PagedRows } from '../parts/paged';
import { followedBy, type Step } from '../parts/step';
import { Count, State, TextLink, When, Who } from '../parts/text';
import { useStore } from '../session/store';
import { t } from '../words/language';
import { CountDifferences, type ShownCount } from './count-differences';
import { StockFrame } from './stock-frame';

const UPLOAD = 'POST /v1/stores/{store}/stock/count-files';

/** Shows what a file would change, and applies it only then. */
async function previewOf(
  path: { store: string },
  file: File,
  query: Api[typeof UPLOAD]['query'],
): Promise<Step> {
  const count = (await call(UPLOAD, {
    path,
    query: { ...query, preview: true },
    body: file,
  })) as ShownCount & { file: FileSummary };
  const body = (
    <>
      <FileRead of={count.file} />
      <CountDifferences of={count} />
    </>
  );
  if (count.repeated)
    return {
      says: t(
        'These same rows have been imported before, and nothing was changed now. If the stock has been counted again, go on.',
        'استُوردت هذه الصفوف نفسها من قبل، ولم يتغير شيء الآن. إن كان هذا جردًا جديدًا فتابع.',
      ),
      confirm: t('It is a new count', 'هذا جرد جديد'),
      send: async () =>
        followedBy(await previewOf(path, file, { ...query, as_of: new Date().toISOString() })),
    };
  if (count.state === 'compared')
    return {
      says: t(
        'Salla owns this stock, so the file is only compared. Nothing was changed.',
        'سلة هي مرجع هذا المخزون، فالملف للمقارنة فقط. لم يتغير شيء.',
      ),
      body,
    };
  const isHeld = count.state === 'held';
  return {
    says: isHeld
      ? t(
          'Some of it looks implausible, so it will wait for a supervisor. Nothing has changed yet.',
          'بعض أرقامه غير معقولة، فسينتظر موافقة مشرف. لم يتغير شيء بعد.',
        )
      : t(
          'Nothing has changed yet. Applying sets these balances to what was counted.',
          'لم يتغير شيء بعد. وعند التطبيق تصير هذه الأرصدة كما في الجرد.',
        ),
    body,
    confirm: isHeld ? t('Send it for review', 'أرسله للمراجعة') : t('Apply the count', 'طبّق الجرد'),
    send: (_form, write) =>
      write(UPLOAD, { path, query: { ...query, previewed_at: count.as_of }, body: file }),
  };
}

export default function CountsPage() {
  const { path, page, branches } = useStore();
  const importing: Step = {
    says: t(
      'It needs a column of SKUs or item ids, and one of quantities, with headers in Arabic or English. You will see the differences first.',
      'يلزم عمود للرمز أو معرّف الصنف وعمود للكمية، بعناوين عربية أو إنجليزية. وسترى الفروق أولًا.',
    ),
    body: (
      <>
        <FileField />
        <ChoiceField
          name="location"
          label={t('Branch, for rows that name none', 'الفرع، للصفوف التي لا تذكر فرعًا')}
          choices={branches}
          optional
        />
      </>
    ),
    confirm: t('Preview', 'معاينة'),
    async send(form) {
      const location = form.text('location');
      return followedBy(
        await previewWithAnswers((answers) => previewOf(path, form.file('file'), { location, ...answers })),
      );
    },
  };
  return (
    <StockFrame>
      <Section
        title={t('Counts', 'عمليات الجرد')}
        actions={
          <Action main label={t('Import a count', 'استورد جردًا')} needs="stock.move" step={importing} />
        }
      >
        <PagedRows
          route="GET /v1/stores/{store}/stock/counts"
          path={path}
          empty={t(
            'No count has been applied yet. Import a file to compare it with the ledger.',
            'لم يُطبَّق أي جرد بعد. استورد ملفًا لمقارنته بالسجل.',
          )}
          columns={[
            [
              t('Counted', 'وقت الجرد'),
              ({ id, as_of }) => (
                <TextLink href={`${page}/stock/counts/${id}`}>
                  <When at={as_of} />
                </TextLink>
              ),
            ],
            [t('State', 'الحالة'), ({ state }) => <State is={state} />],
            [t('Who', 'بواسطة'), ({ actor }) => <Who>{actor}</Who>],
            [t('Rows', 'الصفوف'), ({ counted }) => <Count>{counted}</Count>, 'figure'],
          ]}
        />
      </Section>
    </StockFrame>
  );
}
