import type { CountView } from '@sanad/inventory';
import { SLOW_POLL_MS, useRead } from '../api/use-read';
import { Action } from '../parts/dialog';
import { Page, Section } from '../parts/layout';
import { Loaded } from '../parts/loaded';
import type { Step } from '../parts/step';
import { State } from '../parts/text';
import { usePathParam } from '../parts/use-path-param';
import { useStore } from '../session/store';
import { t } from '../words/language';
import { CountDifferences } from './count-differences';

export default function CountPage() {
  const counts = `${useStore().path}/stock/counts`;
  const path = `${counts}/${usePathParam('id')}`;
  const read = useRead<CountView>(path, SLOW_POLL_MS);
  const deciding = (verdict: string, says: string): Step => ({
    says,
    send: (_form, write) => write(`${path}/${verdict}`),
  });
  return (
    <Page
      title={t('Stock count', 'جرد المخزون')}
      back={[counts, t('Counts', 'عمليات الجرد')]}
      beside={read.data && <State is={read.data.state} />}
      actions={
        read.data?.state === 'held' && (
          <>
            <Action
              main
              label={t('Approve the count', 'اعتمد الجرد')}
              needs="stock.manage"
              step={deciding(
                'approve',
                t(
                  'The balances are set to what was counted, allowing for movements since.',
                  'تصير الأرصدة كما في الجرد، مع احتساب الحركات التي تلته.',
                ),
              )}
            />
            <Action
              label={t('Reject the count', 'ارفض الجرد')}
              needs="stock.manage"
              step={deciding('reject', t('No balance changes.', 'لن يتغير أي رصيد.'))}
            />
          </>
        )
      }
    >
      <Section>
        <Loaded read={read}>{(count) => <CountDifferences of={count} />}</Loaded>
      </Section>
    </Page>
  );
}
