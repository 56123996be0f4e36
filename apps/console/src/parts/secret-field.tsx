import { Button, CopyButton, Group } from '@mantine/core';
import { t } from '../words/language';
import { TextField } from './fields';

/** A key or a link that is shown once. */
export const SecretField = ({ label, value }: { label: string; value: string }) => (
  <Group gap="xs" align="flex-end" wrap="nowrap">
    <TextField
      name="secret"
      label={label}
      value={value}
      readOnly
      dir="ltr"
      flex={1}
      onFocus={({ currentTarget }) => currentTarget.select()}
    />
    <CopyButton value={value}>
      {({ copied, copy }) => (
        <Button onClick={copy}>{copied ? t('Copied', 'نُسخ') : t('Copy', 'انسخ')}</Button>
      )}
    </CopyButton>
  </Group>
);
