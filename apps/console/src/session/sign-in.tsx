import { Button, Center, Group, Paper, PasswordInput, Stack, Text, Title } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useEffect } from 'react';
import { call, Refusal } from '../api/client';
import { Brand, LanguageButton } from '../frame/brand';
import { Failure } from '../parts/failure';
import { valuesOf } from '../parts/form-values';
import { Ltr, Notice } from '../parts/text';
import { t } from '../words/language';

/** The page starts afresh, so that nothing read for one person is shown to the next. */
export async function signIn(proof: { key: string } | { link: string }): Promise<void> {
  await call('POST /v1/session', { body: proof });
  if (/\/(sign-in|invitation)$/.test(location.pathname)) location.replace('/console/');
  else location.reload();
}

export async function signOut(): Promise<void> {
  await call('DELETE /v1/session', {});
  location.assign('/console/');
}

export function SignIn() {
  const { mutate, isPending, error, variables } = useMutation({ mutationFn: signIn, networkMode: 'always' });
  useEffect(() => {
    const followLink = (): void => {
      const link = location.pathname.endsWith('/sign-in') && location.hash.slice(1);
      if (!link) return;
      history.replaceState(null, '', location.pathname);
      mutate({ link });
    };
    followLink();
    addEventListener('hashchange', followLink);
    return () => removeEventListener('hashchange', followLink);
  }, [mutate]);

  return (
    <Center component="main" mih="100dvh" p="md">
      <title>{t('Sign in · Sanad', 'تسجيل الدخول · سند')}</title>
      <Paper p="xl" w="100%" maw={420}>
        <form
          onSubmit={(event) => {
            event.preventDefault();
            mutate({ key: valuesOf(event.currentTarget).text('key') ?? '' });
          }}
        >
          <Stack>
            <Group justify="space-between">
              <Brand />
              <LanguageButton />
            </Group>
            <Title order={1}>{t('Sign in', 'تسجيل الدخول')}</Title>
            {error instanceof Refusal && [401, 429].includes(error.status) ? (
              <Notice tone="bad" role="alert">
                {variables && 'link' in variables
                  ? t(
                      'This link has been used, or is over an hour old. Get another, or sign in with your key.',
                      'استُخدم هذا الرابط أو مضت عليه ساعة. اطلب رابطًا آخر، أو ادخل بمفتاحك.',
                    )
                  : t(
                      'This key is not valid. Paste all of it, or ask your admin for a new one.',
                      'هذا المفتاح غير صالح. الصقه كاملًا، أو اطلب من المدير مفتاحًا جديدًا.',
                    )}
              </Notice>
            ) : (
              error && <Failure error={error} />
            )}
            <PasswordInput
              name="key"
              label={t('Your key', 'مفتاحك')}
              description={t(
                "You got it when you accepted the admin's invitation.",
                'حصلت عليه عند قبولك دعوة مدير المتجر.',
              )}
              autoComplete="current-password"
              visibilityToggleButtonProps={{ 'aria-label': t('Show the key', 'إظهار المفتاح') }}
              required
            />
            <Button type="submit" loading={isPending}>
              {t('Sign in', 'دخول')}
            </Button>
            <Text size="xs" c="dimmed">
              {t('If you run Sanad, this prints a link:', 'إن كنت تشغّل سند، فهذا الأمر يطبع رابط دخول:')}{' '}
              <Ltr>sanad console</Ltr>
            </Text>
          </Stack>
        </form>
      </Paper>
    </Center>
  );
}
