import { useRead } from '../api/use-read';
import { ChoiceFilter, Filters } from '../parts/filters';
import { Facts, Page, Section } from '../parts/layout';
import { OrderLink } from '../parts/links';
import { Loaded } from '../parts/loaded';
import { PagedRows } from '../parts/paged';
import { Count, Ltr, State } from '../parts/text';
import { usePathParam } from '../parts/use-path-param';
import { useStore } from '../session/store';
import { formatNumber } from '../words/format';
import { t } from '../words/language';
import { choicesOf, term } from '../words/terms';
import { COD_COLUMNS } from './cod-columns';

export default function StatementPage() {
  const { path: storePath, page } = useStore();
  const path = { ...storePath, id: usePathParam('id') };
  const read = useRead('GET /v1/stores/{store}/cod/statements/{id}', { path });
  return (
    <Page
      title={t('Statement', 'كشف التحصيل')}
      about={read.data?.name ?? undefined}
      back={[`${page}/cod`, t('Cash on delivery', 'الدفع عند الاستلام')]}
      beside={read.data?.state === 'matching' && <State is="matching" />}
    >
      <Loaded read={read}>
        {({ outcomes }) => {
          const found = Object.keys(outcomes) as (keyof typeof outcomes)[];
          return (
            <>
              <Section
                title={t('Lines', 'السطور')}
                about={t(
                  'Only matched, short and over lines count as remitted. A repeated line was remitted before, and is not a second instalment. A parcel that was not delivered remits nothing, whatever its amount.',
                  'لا يُحتسب محوَّلًا إلا المطابق والناقص والزائد. والمكرر سبق تحويله وليس دفعة ثانية. والطرد الذي لم يُسلَّم لا يُحتسب له شيء مهما كان مبلغه.',
                )}
              >
                <Facts
                  large
                  of={found.map((outcome) => [term(outcome), <Count>{outcomes[outcome]?.lines ?? 0}</Count>])}
                />
                <Filters>
                  <ChoiceFilter name="outcome" label={t('Outcome', 'النتيجة')} choices={choicesOf(found)} />
                </Filters>
                <PagedRows
                  route="GET /v1/stores/{store}/cod/statements/{id}/lines"
                  path={path}
                  filters={['outcome']}
                  empty={t(
                    'No line has that outcome. Choose another.',
                    'لا يوجد سطر بهذه النتيجة. اختر غيرها.',
                  )}
                  columns={[
                    [t('Row', 'الصف'), ({ row }) => row],
                    [t('Waybill', 'البوليصة'), ({ waybill }) => <Ltr>{waybill}</Ltr>],
                    [t('Order', 'الطلب'), ({ order_id }) => <OrderLink id={order_id} />],
                    [t('Outcome', 'النتيجة'), ({ outcome }) => <State is={outcome ?? 'matching'} />],
                    [
                      t('On the statement', 'في الكشف'),
                      ({ amount }) => <Ltr>{formatNumber(amount, 2)}</Ltr>,
                      'figure',
                    ],
                    [
                      t('To collect', 'المطلوب تحصيله'),
                      ({ expected }) => <Ltr>{expected && formatNumber(expected)}</Ltr>,
                      'figure',
                    ],
                  ]}
                />
              </Section>
              <Section
                title={t('Missing from it', 'ما غاب عن الكشف')}
                about={t(
                  'Collected before its last parcel, and not remitted. Ask the carrier for these.',
                  'حُصِّل قبل آخر طرد في الكشف ولم يُحوَّل. طالب به شركة الشحن.',
                )}
              >
                <PagedRows
                  route="GET /v1/stores/{store}/cod/statements/{id}/missing"
                  path={path}
                  empty={t(
                    'Nothing is missing, so there is nothing to claim.',
                    'لم يغب شيء، فلا يوجد ما تطالب به.',
                  )}
                  columns={COD_COLUMNS}
                />
              </Section>
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}
