import type { RelocationView } from '@sanad/contracts/api';
import { Refusal } from '../api/client';
import { SLOW_POLL_MS, useFailure, useRead } from '../api/use-read';
import { Action } from '../parts/dialog';
import { VerdictField } from '../parts/fields';
import type { FormValues } from '../parts/form-values';
import { Facts, Hint, Page, Section } from '../parts/layout';
import { OrderLink } from '../parts/links';
import { Loaded } from '../parts/loaded';
import { PagedRows } from '../parts/paged';
import { postWithReason } from '../parts/post-with-reason';
import { Detail, Ltr, Notice, TextLink, UserText, When, Who } from '../parts/text';
import { usePathParam } from '../parts/use-path-param';
import { useStore } from '../session/store';
import { t } from '../words/language';
import { term } from '../words/terms';
import { Evidence } from './evidence';
import { RANKED_BY, RankedBranches } from './ranked-branches';
import { Outcome, RelocationState } from './relocation-state';

const FIXES: Record<RelocationView['next_actions'][number], [label: string, does: string]> = {
  review: [
    t('Say where it is', 'حدّد مكان الطلب'),
    t(
      'The order and its stock follow your answer. Nothing is sent to Salla.',
      'سيتبع الطلب ومخزونه ما تقوله، ولن يُرسل شيء إلى سلة.',
    ),
  ],
  retry: [
    t('Try again', 'أعد المحاولة'),
    t(
      'Closes this one, and starts a new relocation with checks of its own.',
      'يغلق هذه العملية، ويبدأ نقلًا جديدًا يُفحص من البداية.',
    ),
  ],
  compensate: [
    t('Move it back', 'أعده إلى فرعه'),
    t('Starts a new relocation in the other direction.', 'يبدأ نقلًا جديدًا في الاتجاه المعاكس.'),
  ],
  cancel: [
    t('Cancel the relocation', 'ألغِ النقل'),
    t('It has not been sent, and will not be.', 'لم يُرسل بعد، ولن يُرسل.'),
  ],
  close: [
    t('Close the relocation', 'أغلق العملية'),
    t('Ends it. The order stays where it is.', 'تنتهي العملية، ويبقى الطلب في مكانه.'),
  ],
};

function Fixes({
  of: { next_actions, source, destination },
  path,
}: {
  of: RelocationView;
  path: { store: string; id: string };
}) {
  const { branchName } = useStore();
  const choices = [
    { value: 'true', label: `${t('It has moved to', 'انتقل إلى')} ${branchName(destination)}` },
    { value: 'false', label: `${t('It is still at', 'ما زال في')} ${branchName(source)}` },
  ];
  const verdict = {
    fields: (
      <VerdictField
        name="moved"
        label={t("What does Salla's dashboard show?", 'ماذا يظهر في لوحة تحكم سلة؟')}
        choices={choices}
      />
    ),
    terms: (form: FormValues) => ({ moved: form.text('moved') === 'true' }),
  };
  return next_actions.map((fix) => {
    const [label, does] = FIXES[fix];
    const isReview = fix === 'review';
    return (
      <Action
        key={fix}
        main={isReview}
        label={label}
        needs="relocations.move"
        step={
          isReview
            ? postWithReason('POST /v1/stores/{store}/relocations/{id}/review', path, does, verdict)
            : postWithReason(`POST /v1/stores/{store}/relocations/{id}/${fix}`, path, does)
        }
      />
    );
  });
}

function Summary({ of: item }: { of: RelocationView }) {
  const { page, branchName } = useStore();
  const linkToRelated = (label: string, id: string | null) =>
    id !== null && <TextLink href={`${page}/relocations/${id}`}>{label}</TextLink>;
  return (
    <Section>
      {item.moved === null && item.next_actions.includes('review') && (
        <Notice tone="warn">
          {t(
            "Nobody knows whether it has moved. Before anything else, look in Salla's dashboard, and say where it is.",
            'لا يُعرف هل انتقل الطلب. قبل أي خطوة، راجع لوحة تحكم سلة وحدّد مكانه.',
          )}
        </Notice>
      )}
      <Facts
        of={[
          [t('Order', 'الطلب'), <OrderLink id={item.order_id} />],
          [t('From', 'من'), <UserText>{branchName(item.source)}</UserText>],
          [t('To', 'إلى'), <UserText>{branchName(item.destination)}</UserText>],
          [t('Outcome', 'النتيجة'), <Outcome moved={item.moved} />],
          [t('Asked by', 'طلبه'), <Who>{item.requested_by}</Who>],
          [t('Reason', 'السبب'), <UserText>{item.reason}</UserText>],
          item.missing.length > 0 && [
            t('Not booked yet by', 'لم يقيّده بعد'),
            <Ltr>{item.missing.join(', ')}</Ltr>,
          ],
        ]}
      />
      <Detail>{item.detail}</Detail>
      {linkToRelated(t('It waits for an earlier relocation', 'ينتظر عملية نقل سابقة'), item.waits_for)}
      {linkToRelated(t('It has been tried again', 'أُعيدت محاولته'), item.retried_by)}
      {linkToRelated(t('It is being moved back', 'طُلبت إعادته إلى فرعه'), item.compensated_by)}
    </Section>
  );
}

/** An order that can no longer move has no ranking, which is no fault. */
function Ranked({ orderId }: { orderId: string }) {
  const read = useRead(
    'GET /v1/stores/{store}/orders/{id}/destinations',
    { path: { ...useStore().path, id: orderId } },
    SLOW_POLL_MS,
  );
  const failure = useFailure(read);
  return (
    <Section title={t('Where it could go now', 'الفروع الممكنة الآن')} about={RANKED_BY}>
      {failure instanceof Refusal && [409, 422].includes(failure.status) ? (
        <Hint>{t('The order cannot be moved as it stands.', 'لا يمكن نقل الطلب في وضعه الحالي.')}</Hint>
      ) : (
        <Loaded read={read}>{(ranking) => <RankedBranches of={ranking} />}</Loaded>
      )}
    </Section>
  );
}

export default function RelocationPage() {
  const { store, page } = useStore();
  const path = { store: store.id, id: usePathParam('id') };
  const read = useRead('GET /v1/stores/{store}/relocations/{id}', { path });
  return (
    <Page
      title={t('Relocation', 'عملية نقل')}
      back={[`${page}/relocations`, t('Relocations', 'النقل بين الفروع')]}
      beside={read.data && <RelocationState of={read.data} />}
      actions={read.data && <Fixes of={read.data} path={path} />}
    >
      <Loaded read={read}>
        {(item) => (
          <>
            <Summary of={item} />
            <div className="columns">
              <Evidence of={item} />
              <div className="beside">
                <Ranked orderId={item.order_id} />
              </div>
            </div>
            <Section title={t('Its record', 'سجل العملية')}>
              <PagedRows
                route="GET /v1/stores/{store}/relocations/{id}/ledger"
                path={path}
                empty={t('Its steps appear here as they are taken.', 'تظهر خطواته هنا عند تنفيذها.')}
                columns={[
                  [t('When', 'الوقت'), ({ recorded_at }) => <When at={recorded_at} />],
                  [t('Step', 'الخطوة'), ({ kind }) => term(kind)],
                  [t('Who', 'بواسطة'), ({ actor }) => <Who>{actor}</Who>],
                  [
                    t('State', 'الحالة'),
                    ({ content }) =>
                      'state' in content && <RelocationState of={{ state: String(content.state) }} />,
                  ],
                ]}
              />
            </Section>
          </>
        )}
      </Loaded>
    </Page>
  );
}
