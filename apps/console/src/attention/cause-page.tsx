import { Page, Section } from '../parts/layout';
import { Paged } from '../parts/paged';
import { Detail } from '../parts/text';
import { usePathParam } from '../parts/use-path-param';
import { t } from '../words/language';
import { DiscrepancyEntry, useDiscrepancyRoutes } from './discrepancy-entry';

export default function CausePage() {
  const { base, path } = useDiscrepancyRoutes();
  const cause = usePathParam('cause');
  return (
    <Page
      title={t('With one cause', 'حالات لها سبب واحد')}
      back={['/', t('Needs attention', 'يحتاج إلى متابعة')]}
    >
      <Section>
        <Paged
          route={`GET ${base}`}
          path={path}
          query={{ cause }}
          empty={t(
            'None of these is open now. Go back for what is.',
            'لم يبقَ منها شيء مفتوح. ارجع لترى غيرها.',
          )}
        >
          {(rows) => (
            <ul className="entries">
              {rows.map((row) => (
                <DiscrepancyEntry key={row.id} of={row}>
                  <Detail>{row.detail}</Detail>
                </DiscrepancyEntry>
              ))}
            </ul>
          )}
        </Paged>
      </Section>
    </Page>
  );
}
