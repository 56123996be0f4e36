import type { BulkPreview, BulkResult, CauseView, FixCause } from '@sanad/contracts/api';
import type { ReactNode } from 'react';
import { call } from '../api/client';
import { Action } from '../parts/dialog';
import { ReasonField } from '../parts/fields';
import { ButtonLink, Facts, Hint } from '../parts/layout';
import { OrderLink } from '../parts/links';
import { Rows } from '../parts/rows';
import { followedBy, type Step } from '../parts/step';
import { Count, Detail, Ltr, Notice, Sentence, When } from '../parts/text';
import { useMay } from '../session/me';
import { t } from '../words/language';
import {
  ACCEPTING,
  type DiscrepancyRoutes,
  permissionToFix,
  useDiscrepancyRoutes,
} from './discrepancy-entry';

interface BulkRequest {
  base: DiscrepancyRoutes['base'];
  path: { store: string; cause: string };
  action: 'fix' | 'accept';
}

const sendBulk = ({ base, path, action }: BulkRequest, body: FixCause, preview = false) =>
  call(`POST ${base}/causes/{cause}/${action}`, { path, query: { preview }, body });

/** Sends the request until nothing remains. A preview's id acts on each discrepancy once, so a repeat is safe. */
async function actOnAll(request: BulkRequest, body: FixCause): Promise<unknown> {
  const refused: BulkResult['refused'] = [];
  for (let remaining = 1; remaining > 0;) {
    const result = (await sendBulk(request, body)) as BulkResult;
    refused.push(...result.refused);
    remaining = result.remaining;
  }
  if (refused.length === 0) return;
  return followedBy({
    body: (
      <Notice tone="warn" role="alert">
        {t(
          'These were left as they are, and are still in the list:',
          'بقيت هذه كما هي، وما زالت في القائمة:',
        )}{' '}
        <Count>{refused.length}</Count>
        <Detail>{refused[0]?.detail}</Detail>
      </Notice>
    ),
  });
}

/** It covers only what its preview counted, and not what opens while the person reads. */
const previewAll = (request: BulkRequest, says: ReactNode) => async (): Promise<Step> => {
  const needsReason = request.action === 'accept';
  const { preview_id, count, examples } = (await sendBulk(
    request,
    needsReason ? { reason: 'preview' } : {},
    true,
  )) as BulkPreview;
  return {
    says,
    body: (
      <>
        <Facts large of={[[t('It will apply to', 'سيشمل'), <Count>{count}</Count>]]} />
        <Rows
          rows={examples}
          columns={[
            [t('Such as, in store', 'منها، في المتجر'), ({ store_id }) => <Ltr>{store_id}</Ltr>],
            [t('Order', 'الطلب'), ({ order_id, store_id }) => <OrderLink id={order_id} storeId={store_id} />],
            [t('Opened', 'فُتح'), ({ opened_at }) => <When at={opened_at} ago />],
          ]}
        />
        {request.base === '/v1/discrepancies' && (
          <Hint>{t('It covers this cause in every store.', 'يشمل هذا السبب في كل المتاجر.')}</Hint>
        )}
        {needsReason && <ReasonField />}
      </>
    ),
    send: (form) => actOnAll(request, { preview_id, reason: form.text('reason') }),
  };
};

export function CauseActions({ of: { cause, oldest } }: { of: CauseView }) {
  const routes = useDiscrepancyRoutes();
  const target = { base: routes.base, path: { ...routes.path, cause } };
  const may = useMay();
  const needed = permissionToFix(oldest);
  const fix = <Sentence>{oldest.proposed_fix.description}</Sentence>;
  return (
    <>
      {needed && may(needed) && (
        <Action
          main
          label={t('Fix them all', 'طبّق الحل على الكل')}
          needs="discrepancies.work"
          step={previewAll({ ...target, action: 'fix' }, fix)}
        />
      )}
      <ButtonLink href={`/discrepancies/causes/${cause}`}>{t('See each', 'اعرض الكل')}</ButtonLink>
      <Action
        label={t('Accept them all', 'اقبل الكل')}
        needs="discrepancies.accept"
        step={previewAll({ ...target, action: 'accept' }, ACCEPTING)}
      />
    </>
  );
}
