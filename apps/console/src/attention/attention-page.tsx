import type { CauseView } from '@sanad/contracts/api';
import type { ReactNode } from 'react';
import { useRead } from '../api/use-read';
import { Page, Section } from '../parts/layout';
import { Empty, Loaded } from '../parts/loaded';
import { InPages } from '../parts/paged';
import { t } from '../words/language';
import { CauseActions } from './cause-actions';
import { Advice, DiscrepancyEntry, useDiscrepancyRoutes } from './discrepancy-entry';
import { StoresInSync } from './store-sync';

const listOf = (causes: CauseView[]): ReactNode => (
  <ul className="entries">
    {causes.map((cause) => (
      <DiscrepancyEntry
        key={cause.cause}
        of={{ ...cause.oldest, severity: cause.severity }}
        count={cause.count}
        actions={cause.count > 1 ? <CauseActions of={cause} /> : undefined}
      >
        <Advice on={cause.oldest} />
      </DiscrepancyEntry>
    ))}
  </ul>
);

export function AttentionPage() {
  const { base, path } = useDiscrepancyRoutes();
  const causes = useRead(`GET ${base}/causes`, { path });
  return (
    <Page
      title={t('Needs attention', 'يحتاج إلى متابعة')}
      about={t(
        'Grouped by cause, the worst first. This page keeps itself up to date.',
        'مجمّعة حسب السبب، والأخطر أولًا. تتحدّث هذه الصفحة تلقائيًا.',
      )}
    >
      <div className="columns">
        <div className="beside">
          <StoresInSync />
        </div>
        <Section>
          <Loaded read={causes}>
            {({ data }) =>
              data.length > 0 ? (
                <InPages rows={data}>{listOf}</InPages>
              ) : (
                <Empty>
                  {t(
                    'Nothing needs a person now. Whatever does will appear here.',
                    'لا شيء يحتاج إلى تدخّل الآن. وسيظهر هنا كل ما يحتاج إليه.',
                  )}
                </Empty>
              )
            }
          </Loaded>
        </Section>
      </div>
    </Page>
  );
}
