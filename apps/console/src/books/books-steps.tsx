import { SimpleGrid } from '@mantine/core';
import { call } from '../api/client';
import { TextField } from '../parts/fields';
import { Hint } from '../parts/layout';
import { RefusalReason } from '../parts/refusal-reason';
import { Rows } from '../parts/rows';
import type { Step } from '../parts/step';
import { Count, Notice } from '../parts/text';
import { formatMonth } from '../words/format';
import { t } from '../words/language';
import { type Account, ACCOUNT_WORDS, UNRESOLVED_WORDS } from './books-words';

export async function closingStep(path: { store: string }, month: string): Promise<Step> {
  const { refusal, unresolved } = await call('POST /v1/stores/{store}/books/closings', {
    path,
    query: { preview: true },
    body: { month },
  });
  const list =
    unresolved.length === 0 ? (
      <Hint>{t('Nothing is unresolved.', 'لا توجد أمور معلّقة.')}</Hint>
    ) : (
      <Rows
        rows={unresolved}
        columns={[
          [t('Unresolved', 'الأمور المعلّقة'), ({ kind }) => UNRESOLVED_WORDS[kind]],
          [t('Orders', 'الطلبات'), ({ count }) => <Count>{count}</Count>, 'figure'],
        ]}
      />
    );
  if (refusal)
    return {
      body: (
        <>
          <Notice tone="warn" role="alert">
            {t('It cannot be closed now.', 'لا يمكن إقفاله الآن.')}
            <RefusalReason {...refusal} />
          </Notice>
          {unresolved.length > 0 && list}
        </>
      ),
    };
  return {
    says: t(
      `Once ${formatMonth(month)} is closed, its figures never change, and it cannot be opened again. A late change to it is booked in the first open month.`,
      `بعد إقفال ${formatMonth(month)} لن تتغير أرقامه، ولا يمكن فتحه مجددًا. ويُقيَّد ما يصل عنه متأخرًا في أول شهر مفتوح.`,
    ),
    body: list,
    confirm: t('Close it for good', 'أقفله نهائيًا'),
    isDangerous: true,
    send: (_form, write) => write('POST /v1/stores/{store}/books/closings', { path, body: { month } }),
  };
}

export async function accountsStep(path: { store: string }): Promise<Step> {
  const { version, ...codes } = await call('GET /v1/stores/{store}/books/accounts', { path });
  const accounts = Object.keys(ACCOUNT_WORDS) as Account[];
  return {
    says: t(
      'The journal posts to these codes of your chart of accounts. A closed month keeps the codes that it was closed with.',
      'تُرحَّل قيود اليومية إلى هذه الأرقام من دليل حساباتك. ويحتفظ الشهر المقفل بالأرقام التي أُقفل بها.',
    ),
    body: (
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        {accounts.map((account) => (
          <TextField
            key={account}
            name={account}
            label={ACCOUNT_WORDS[account]}
            defaultValue={codes[account]}
            maxLength={40}
            dir="ltr"
          />
        ))}
      </SimpleGrid>
    ),
    confirm: t('Save', 'احفظ'),
    send: (form, write) =>
      write('PUT /v1/stores/{store}/books/accounts', {
        path,
        body: { version, ...Object.fromEntries(accounts.map((account) => [account, form.digits(account)])) },
      }),
  };
}
