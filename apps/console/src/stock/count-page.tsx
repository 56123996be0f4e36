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
  const { store, page } = useStore();
  const path = { store: store.id, id: usePathParam('id') };
  const read = useRead('GET /v1/stores/{store}/stock/counts/{id}', { path }, SLOW_POLL_MS);
  const deciding = (verdict: 'approve' | 'reject', says: string): Step => ({
    says,
    send: (_form, write) =>
      write('POST /v1/stores/{store}/stock/counts/{id}/{verdict}', { path: { ...path, verdict } }),
  });
  return (
    <Page
      title={t('Stock count', 'جرد المخزون')}
      back={[`${page}/stock/counts`, t('Counts', 'عمليات الجرد')]}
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
