import type { Discard, Replay } from '@sanad/messaging';
import { Action } from '../parts/dialog';
import { ReasonField } from '../parts/fields';
import { followedBy, type Step } from '../parts/step';
import { Detail, Notice } from '../parts/text';
import { t } from '../words/language';

/** Both routes answer 200 with an outcome, and only one outcome of each means that it is done. */
function outcomeOf(reply: Replay | Discard): unknown {
  if (reply.outcome === 'replayed' || reply.outcome === 'discarded') return;
  const says = {
    parked: t(
      'It failed again, and is still parked. Mend the cause first.',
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

export function LetterActions({ path, onGone }: { path: string; onGone?: () => void }) {
  const sending =
    (verb: string): Step['send'] =>
    async (form, write) => {
      const reply = await write<Replay | Discard>(`${path}/${verb}`, { reason: form.text('reason') });
      return outcomeOf(reply) ?? onGone?.();
    };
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
          send: sending('replay'),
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
          send: sending('discard'),
        }}
      />
    </>
  );
}
