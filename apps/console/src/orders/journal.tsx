import type { PaymentsView } from '@sanad/contracts/api';
import { Action } from '../parts/dialog';
import { Facts } from '../parts/layout';
import { RowsInPages } from '../parts/paged';
import { postWithReason } from '../parts/post-with-reason';
import { Amount, State, When, Who } from '../parts/text';
import { t } from '../words/language';
import { term } from '../words/terms';
import type { OrderPath } from './shown-order';

function EntryActions({ path, of: entry }: { path: OrderPath; of: PaymentsView['entries'][number] }) {
  const { id, kind, amount, source, next_actions } = entry;
  const fields = <Facts of={[[term(kind), <Amount of={amount} />]]} />;
  if (next_actions.includes('restore'))
    return (
      <Action
        label={t('Restore', 'أعد القيد')}
        needs="payments.record"
        step={postWithReason(
          'POST /v1/stores/{store}/orders/{id}/payments/{entry}/restore',
          { ...path, entry: id },
          t(
            'Books this reversed entry again, and the order follows. No money moves.',
            'يقيّد هذا القيد المعكوس من جديد، ويتبعه الطلب. ولا يتحرك أي مال.',
          ),
          { fields },
        )}
      />
    );
  return (
    next_actions.includes('reverse') && (
      <Action
        label={t('Reverse', 'اعكس القيد')}
        needs="payments.record"
        step={postWithReason(
          'POST /v1/stores/{store}/orders/{id}/payments/{entry}/reversal',
          { ...path, entry: id },
          source === 'provider'
            ? t(
                'Takes the entry out of the sums. Sanad then asks the provider again for what the order still needs, which can charge or refund the card.',
                'يُخرج القيد من المجاميع. ثم يطلب سند من مزوّد الدفع ما يلزم الطلب من جديد، وقد يخصم من البطاقة أو يردّ إليها.',
              )
            : t(
                'Takes a wrong entry out of the sums, and the order follows. The entry stays on the record.',
                'يُخرج قيدًا خاطئًا من المجاميع، ويتبعه الطلب. ويبقى القيد في السجل.',
              ),
          { isDangerous: true, fields },
        )}
      />
    )
  );
}

export function Journal({ path, of: { entries } }: { path: OrderPath; of: PaymentsView }) {
  const rows = entries.filter(({ kind }) => kind !== 'match').toReversed();
  return (
    rows.length > 0 && (
      <RowsInPages
        rows={rows}
        columns={[
          [
            t('Entry', 'القيد'),
            ({ kind, set_aside, reversed, restores }) => (
              <>
                {term(kind)} {set_aside !== null && <State is="ignored" />}{' '}
                {reversed ? <State is="reversed" /> : restores && <State is="restored" />}
              </>
            ),
          ],
          [t('When', 'الوقت'), ({ occurred_at }) => <When at={occurred_at} />],
          [t('Who', 'بواسطة'), ({ actor }) => <Who>{actor}</Who>],
          [t('Amount', 'المبلغ'), ({ amount }) => <Amount of={amount} />, 'figure'],
          [null, (entry) => <EntryActions path={path} of={entry} />],
        ]}
      />
    )
  );
}
