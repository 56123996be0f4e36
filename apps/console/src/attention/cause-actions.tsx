import type { BulkPreview, BulkResult, CauseView } from '@sanad/reconciliation';
import type { ReactNode } from 'react';
import { call, type Json } from '../api/client';
import { Action } from '../parts/dialog';
import { ReasonField } from '../parts/fields';
import { ButtonLink, Facts, Hint } from '../parts/layout';
import { OrderLink } from '../parts/links';
import { Rows } from '../parts/rows';
import { followedBy, type Step } from '../parts/step';
import { Count, Detail, Ltr, Notice, Sentence, When } from '../parts/text';
import { useMay } from '../session/me';
import { t } from '../words/language';
import { ACCEPTING, permissionToFix, useDiscrepanciesPath } from './discrepancy-entry';

/** Sends the request until nothing remains. A preview's id acts on each discrepancy once, so a repeat is safe. */
async function actOnAll(path: string, body: object): Promise<unknown> {
  const refused: Json<BulkResult>['refused'] = [];
  for (let remaining = 1; remaining > 0;) {
    const result = await call<BulkResult>('POST', path, body);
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
const previewAll = (path: string, says: ReactNode, needsReason: boolean) => async (): Promise<Step> => {
  const { preview_id, count, examples } = await call<BulkPreview>(
    'POST',
    `${path}?preview=true`,
    needsReason ? { reason: 'preview' } : {},
  );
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
        {path.startsWith('/discrepancies') && (
          <Hint>{t('It covers this cause in every store.', 'يشمل هذا السبب في كل المتاجر.')}</Hint>
        )}
        {needsReason && <ReasonField />}
      </>
    ),
    send: (form) => actOnAll(path, { preview_id, reason: form.text('reason') }),
  };
};

export function CauseActions({ of: { cause, oldest } }: { of: CauseView }) {
  const path = `${useDiscrepanciesPath()}/causes/${cause}`;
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
          step={previewAll(`${path}/fix`, fix, false)}
        />
      )}
      <ButtonLink href={`/discrepancies/causes/${cause}`}>{t('See each', 'اعرض الكل')}</ButtonLink>
      <Action
        label={t('Accept them all', 'اقبل الكل')}
        needs="discrepancies.accept"
        step={previewAll(`${path}/accept`, ACCEPTING, true)}
      />
    </>
  );
}
