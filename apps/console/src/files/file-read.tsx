import { Stack, Text } from '@mantine/core';
import type { FileSummary, SheetSummary } from '@sanad/sheets';
import { Fragment } from 'react';
import { Facts } from '../parts/layout';
import { UserText } from '../parts/text';
import { useStore } from '../session/store';
import { t } from '../words/language';
import { columnWord } from './column-words';

const NotRead = ({ label, names }: { label: string; names: string[] }) =>
  names.length > 0 && (
    <Text size="sm" c="dimmed">
      {label}{' '}
      {names.map((name, at) => (
        <Fragment key={at}>
          {at > 0 && t(', ', '، ')}
          <UserText>{name}</UserText>
        </Fragment>
      ))}
    </Text>
  );

function SheetRead({ of: { sheet, columns, applied, unread_columns } }: { of: SheetSummary }) {
  const { branchName } = useStore();
  const valueOf = (what: string, value: string): string =>
    what === 'location' ? branchName(value) : value === 'halalas' ? t('Halalas', 'هللات') : value;
  return (
    <Stack gap={6}>
      <Text size="sm" fw={600}>
        {sheet === null
          ? t('Columns read', 'الأعمدة المقروءة')
          : t('Columns read in the sheet', 'الأعمدة المقروءة في الورقة')}{' '}
        <UserText>{sheet}</UserText>
      </Text>
      <Facts
        of={[
          ...Object.entries(columns),
          ...Object.entries(applied).map(([what, value]) => [what, valueOf(what, value)] as const),
        ].map(([what, value]) => [columnWord(what), <UserText>{value}</UserText>])}
      />
      <NotRead label={t('Not read:', 'لم تُقرأ:')} names={unread_columns} />
    </Stack>
  );
}

/** Which sheets and columns a file was read from. */
export const FileRead = ({ of: { sheets, unread_sheets } }: { of: FileSummary }) => (
  <>
    {sheets.map((sheet) => (
      <SheetRead key={sheet.sheet} of={sheet} />
    ))}
    <NotRead label={t('Sheets not read:', 'أوراق لم تُقرأ:')} names={unread_sheets} />
  </>
);
