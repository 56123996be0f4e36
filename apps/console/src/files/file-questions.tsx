import { Checkbox, Stack } from '@mantine/core';
import type { ProblemDetails } from '@sanad/contracts/api';
import { Refusal } from '../api/client';
import { TextField, VerdictField } from '../parts/fields';
import type { FormValues } from '../parts/form-values';
import { followedBy, type Step } from '../parts/step';
import { Detail } from '../parts/text';
import { t } from '../words/language';
import { columnWord } from './column-words';

type Question = NonNullable<ProblemDetails['question']>;

/** The query parameters that answer questions about a file. */
interface Answers {
  column?: string[];
  sheet?: string[];
  as_of?: string;
}

/** What a question shows, and what its answer adds to the request. */
type Prompt = Pick<Step, 'says' | 'body'> & { answer: (form: FormValues, earlier: Answers) => Answers };

const whichColumn = ({ about, choices }: Question): Prompt => ({
  says:
    about === 'unit'
      ? t(
          'Some rows are not counted in single units. Go on only if each carton or pack is one item in Sanad.',
          'بعض الصفوف ليست معدودة بالحبة. لا تتابع إلا إن كان كل كرتون أو عبوة صنفًا واحدًا في سند.',
        )
      : t(
          'The file can be read in more than one way. Choose its column.',
          'يمكن قراءة الملف بأكثر من طريقة. اختر العمود.',
        ),
  body: (
    <VerdictField
      name="answer"
      label={columnWord(about)}
      choices={choices.map((value) => ({
        value,
        label: value === 'none' ? t('Read no column for this', 'لا تقرأ عمودًا لهذا') : value,
      }))}
    />
  ),
  answer: (form, { column = [] }) => ({
    column: [...column, `${about}=${form.text('answer') ?? ''}`],
  }),
});

const whichSheets = ({ choices }: Question): Prompt => ({
  says: t('The file has several sheets that could be meant.', 'في الملف عدة أوراق يحتمل أن تكون المقصودة.'),
  body: (
    <Checkbox.Group label={t('Sheets to read', 'الأوراق التي تُقرأ')}>
      <Stack gap="xs" mt={6}>
        {choices.map((sheet) => (
          <Checkbox key={sheet} name="sheet" value={sheet} label={sheet} />
        ))}
      </Stack>
    </Checkbox.Group>
  ),
  answer: (form) => ({ sheet: form.all('sheet') }),
});

const whenCounted = ({ choices }: Question): Prompt => ({
  says: t(
    'This file comes from an export, and stock may have moved since. Say when it was counted, so that later sales are deducted once.',
    'هذا الملف مأخوذ من تصدير، وربما تحرّك المخزون بعده. حدّد وقت الجرد لتُخصم المبيعات التي تلته مرة واحدة.',
  ),
  body: (
    <>
      <VerdictField
        name="answer"
        label={t('It was counted', 'جرى الجرد')}
        choices={[
          ...choices.map((value) => ({ value, label: t('At the export', 'عند التصدير') })),
          { value: 'now', label: t('Just now', 'الآن') },
          { value: 'other', label: t('At the time below', 'في الوقت أدناه') },
        ]}
      />
      <TextField
        name="time"
        type="datetime-local"
        label={t("Time, in the store's zone", 'الوقت بتوقيت المتجر')}
        optional
      />
    </>
  ),
  answer(form) {
    const choice = form.text('answer');
    return {
      as_of: choice === 'now' ? new Date().toISOString() : choice === 'other' ? form.text('time') : choice,
    };
  },
});

/** Previews a file. If Sanad has a question about it, that comes first, as a step of its own. */
export async function previewWithAnswers(
  preview: (answers: Answers) => Promise<Step>,
  answers: Answers = {},
): Promise<Step> {
  try {
    return await preview(answers);
  } catch (error) {
    if (!(error instanceof Refusal && error.problem.question)) throw error;
    const { question } = error.problem;
    const { about } = question;
    const prompt = about === 'sheet' ? whichSheets : about === 'as_of' ? whenCounted : whichColumn;
    const { says, body, answer } = prompt(question);
    return {
      says,
      body: (
        <>
          {body}
          <Detail>{error.message}</Detail>
        </>
      ),
      confirm: t('Preview', 'معاينة'),
      send: async (form) =>
        followedBy(await previewWithAnswers(preview, { ...answers, ...answer(form, answers) })),
    };
  }
}
