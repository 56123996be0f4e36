import { Button, Center, Group, Paper, Stack, Text, Title } from '@mantine/core';
import type { IssuedKey } from '@sanad/contracts/api';
import { useMutation } from '@tanstack/react-query';
import { call } from '../api/client';
import { Brand, LanguageButton } from '../frame/brand';
import { Failure } from '../parts/failure';
import { Facts } from '../parts/layout';
import { SecretField } from '../parts/secret-field';
import { UserText } from '../parts/text';
import { t } from '../words/language';
import { term } from '../words/terms';
import { signIn } from './sign-in';

function NewKey({ of: { name, role, secret } }: { of: IssuedKey }) {
  const { mutate, isPending, error } = useMutation({ mutationFn: signIn, networkMode: 'always' });
  const key = secret ?? '';
  return (
    <>
      <Facts
        of={[
          [t('Name', 'الاسم'), <UserText>{name}</UserText>],
          [t('Role', 'الدور'), term(role)],
        ]}
      />
      <Text size="sm">
        {t(
          'Save this key in your password manager, and show it to nobody. You sign in with it, and it is not shown again.',
          'احفظ هذا المفتاح في مدير كلمات المرور، ولا تُطلع عليه أحدًا. به تسجّل الدخول، ولن يُعرض مرة أخرى.',
        )}
      </Text>
      <SecretField label={t('Your key', 'مفتاحك')} value={key} />
      {error && <Failure error={error} />}
      {/* The second half of a double click on "Accept" must not take the key off the screen. */}
      <Button loading={isPending} onClick={({ detail }) => detail < 2 && mutate({ key })}>
        {t('I have saved it. Sign in', 'حفظته، سجّل الدخول')}
      </Button>
    </>
  );
}

/** It takes a click, so that a chat program which opens links to preview them does not use the invitation up. */
export function AcceptInvitation() {
  const { mutate, isPending, error, data } = useMutation({
    mutationFn: () => call('POST /v1/invitations/accept', { body: { token: location.hash.slice(1) } }),
    networkMode: 'always',
  });
  return (
    <Center component="main" mih="100dvh" p="md">
      <title>{t('Invitation · Sanad', 'دعوة · سند')}</title>
      <Paper p="xl" w="100%" maw={480}>
        <Stack>
          <Group justify="space-between">
            <Brand />
            {/* It reloads the page, which would lose the key. */}
            {!data && <LanguageButton />}
          </Group>
          <Title order={1}>{t('You are invited', 'أنت مدعو')}</Title>
          {data ? (
            <NewKey of={data} />
          ) : (
            <>
              <Text size="sm">
                {t(
                  'Accept, and you get a key of your own for this store. Any key that you had for it stops working.',
                  'اقبل الدعوة لتحصل على مفتاح خاص بك لهذا المتجر. ويتوقف أي مفتاح سابق لك فيه.',
                )}
              </Text>
              {error && <Failure error={error} />}
              <Button loading={isPending} onClick={() => mutate()}>
                {t('Accept the invitation', 'اقبل الدعوة')}
              </Button>
            </>
          )}
        </Stack>
      </Paper>
    </Center>
  );
}
