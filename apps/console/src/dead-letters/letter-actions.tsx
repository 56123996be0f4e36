import type { Reply } from '@sanad/contracts/api';
import { Action } from '../parts/dialog';
import { ReasonField } from '../parts/fields';
import { followedBy } from '../parts/step';
import { Detail, Notice } from '../parts/text';
import { t } from '../words/language';

const LETTER = 'POST /v1/services/{service}/dead-letters/{id}';

/** Both routes answer 200 with an outcome, and only one outcome of each means that it is done. */
function outcomeOf(reply: Reply<`${typeof LETTER}/${'replay' | 'discard'}`>): unknown {
  if (reply.outcome === 'replayed' || reply.outcome === 'discarded') return;
  const says = {
    parked: t(
      'It failed again, and is still parked. Fix the cause first.',
      'فشلت من جديد وما زالت متوقفة. عالج السبب أولًا.',
    ),
    waiting: t(
      'An earlier message of its order is parked. Settle that one first.',
      'قبلها رسالة متوقفة للطلب نفسه. عالج تلك أولًا.',
    ),
    not_found: t('Somebody has settled it already.', 'عالجها شخص آخر من قبل.'),
  }[reply.outcome];
  return followedBy({
    body: (
      <Notice tone="warn" role="alert">
        {says}
        {reply.outcome === 'parked' && <Detail>{reply.cause}</Detail>}
      </Notice>
    ),
  });
}

export function LetterActions({
  path,
  onGone,
}: {
  path: { service: string; id: string };
  onGone?: () => void;
}) {
  return (
    <>
      <Action
        main
        label={t('Replay', 'أعد المعالجة')}
        needs="operate"
        step={{
          says: t(
            'The message is handled again, and what waits behind it follows in order. It takes effect at most once.',
            'تُعالج الرسالة من جديد، ثم ما ينتظر خلفها بالترتيب. ولا يُطبَّق أثرها إلا مرة واحدة.',
          ),
          send: async (_form, write) => outcomeOf(await write(`${LETTER}/replay`, { path })) ?? onGone?.(),
        }}
      />
      <Action
        label={t('Discard', 'تخلَّ عنها')}
        needs="operate"
        step={{
          says: t(
            'The message is given up for good, and what it says is never applied.',
            'تُترك الرسالة نهائيًا، ولن يُطبَّق ما فيها أبدًا.',
          ),
          body: <ReasonField />,
          isDangerous: true,
          send: async (form, write) =>
            outcomeOf(
              await write(`${LETTER}/discard`, { path, body: { reason: form.required('reason') } }),
            ) ?? onGone?.(),
        }}
      />
    </>
  );
}
