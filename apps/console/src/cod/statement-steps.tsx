import type { Api, StatementView } from '@sanad/contracts/api';
import type { StatementPreview } from '@sanad/sheets';
import { call } from '../api/client';
import { previewWithAnswers } from '../files/file-questions';
import { FileRead } from '../files/file-read';
import { FileField, TextField } from '../parts/fields';
import { Facts } from '../parts/layout';
import { followedBy, type Step } from '../parts/step';
import { Count, Ltr } from '../parts/text';
import { t } from '../words/language';

const UPLOAD = 'POST /v1/stores/{store}/cod/statement-files';

async function previewOf(
  path: { store: string },
  file: File,
  query: Api[typeof UPLOAD]['query'],
  onImported: (id: string) => void,
): Promise<Step> {
  const preview = (await call(UPLOAD, {
    path,
    query: { ...query, preview: true },
    body: file,
  })) as unknown as StatementPreview;
  const sums = preview.remitted.map(({ amount, currency }) => `${currency ?? ''} ${amount}`.trim());
  return {
    says: t(
      'Nothing has been recorded yet. Check how the file was read.',
      'لم يُسجَّل شيء بعد. تحقق من طريقة قراءة الملف.',
    ),
    body: (
      <>
        <FileRead of={preview.file} />
        <Facts
          large
          of={[
            [t('Lines', 'الأسطر'), <Count>{preview.lines}</Count>],
            [t('Not delivered', 'لم تُسلَّم'), <Count>{preview.not_delivered}</Count>],
            [t('Remitted', 'المحوَّل'), <Ltr>{sums.join(' + ') || '0.00'}</Ltr>],
          ]}
        />
      </>
    ),
    confirm: t('Import the statement', 'استورد الكشف'),
    send: async (_form, write) =>
      onImported(((await write(UPLOAD, { path, query, body: file })) as StatementView).id),
  };
}

export const uploadStatement = (path: { store: string }, onImported: (id: string) => void): Step => ({
  says: t(
    'Each line is matched to an order by its waybill, and recorded as remitted unless it says that the parcel was not delivered. If any row cannot be read, nothing is. The same statement never counts twice.',
    'يُطابَق كل سطر مع طلبه برقم البوليصة، ويُسجَّل محوَّلًا ما لم يذكر أن الطرد لم يُسلَّم. وإن تعذّرت قراءة صف فلن يُسجَّل شيء. ولا يُحتسب الكشف نفسه مرتين.',
  ),
  body: (
    <>
      <FileField />
      <TextField
        name="amount_column"
        label={t('Header of the column of collected amounts', 'عنوان عمود المبالغ المحصَّلة')}
        description={t('Only if Sanad does not find it by itself.', 'فقط إن لم يتعرّف عليه سند.')}
        optional
      />
      <TextField
        name="reference"
        label={t("The carrier's number for this payout", 'رقم هذا التحويل لدى شركة الشحن')}
        description={t(
          'Only if an earlier payout had the very same lines.',
          'فقط إن كان لتحويل سابق الأسطر نفسها.',
        )}
        optional
      />
    </>
  ),
  confirm: t('Preview', 'معاينة'),
  async send(form) {
    const file = form.file('file');
    const query = {
      name: file.name.slice(0, 200),
      amount_column: form.text('amount_column'),
      reference: form.text('reference'),
    };
    return followedBy(
      await previewWithAnswers((answers) => previewOf(path, file, { ...query, ...answers }, onImported)),
    );
  },
});
