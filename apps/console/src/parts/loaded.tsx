import { Button, Group, Loader, Stack, Text } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import { Inbox } from 'lucide-react';
import type { ReactNode } from 'react';
import { Refusal } from '../api/client';
import { useFailure } from '../api/use-read';
import { t } from '../words/language';
import { Failure } from './failure';
import { Notice, When } from './text';

export const Loading = () => (
  <Group justify="center" gap="sm" py="xl" role="status" aria-busy>
    <Loader size="sm" />
    <Text size="sm" c="dimmed">
      {t('Loading. This takes a moment.', 'جارٍ التحميل، انتظر لحظة.')}
    </Text>
  </Group>
);

/** Says why there is nothing, and what would bring something. */
export const Empty = ({ children }: { children: ReactNode }) => (
  <Stack align="center" gap={6} py="lg" c="dimmed">
    <Inbox size={28} strokeWidth={1.5} aria-hidden />
    <Text size="sm" ta="center" maw={460}>
      {children}
    </Text>
  </Stack>
);

/** A view in each of its states. Through an outage it keeps what it last read, and says how old that is. */
export function Loaded<View>({
  read,
  children,
}: {
  read: UseQueryResult<View>;
  children: (view: View) => ReactNode;
}) {
  const failure = useFailure(read);
  const isDenied = failure instanceof Refusal && failure.status >= 400 && failure.status < 500;
  if (failure && (isDenied || read.data === undefined))
    return (
      <Failure error={failure}>
        {!isDenied && (
          <Button variant="default" size="xs" onClick={() => void read.refetch()}>
            {t('Try now', 'حاول الآن')}
          </Button>
        )}
      </Failure>
    );
  if (read.data === undefined) return <Loading />;
  return (
    <>
      {failure && (
        <Notice tone="warn" role="status">
          {t(
            'This could not be refreshed, and is being tried again. Last read:',
            'تعذّر التحديث وتجري إعادة المحاولة. آخر قراءة:',
          )}{' '}
          <When at={new Date(read.dataUpdatedAt).toISOString()} />
        </Notice>
      )}
      {children(read.data)}
    </>
  );
}
