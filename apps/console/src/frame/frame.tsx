import { AppShell, Burger, Button, Container, Group, Stack, Text } from '@mantine/core';
import { useDisclosure, useMediaQuery } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, use } from 'react';
import { Failure } from '../parts/failure';
import { Notice, TextLink, UserText } from '../parts/text';
import { Me, useMay } from '../session/me';
import { signOut } from '../session/sign-in';
import { CurrentStore, storePage } from '../session/store';
import { t } from '../words/language';
import { termOrItself } from '../words/terms';
import { Brand, LanguageButton } from './brand';
import { Navigation } from './navigation';
import { RecoveryNotice } from './recovery-notice';

export function Frame({ children }: { children: ReactNode }) {
  const [isOpen, { toggle, close }] = useDisclosure();
  const isPhone = useMediaQuery('(max-width: 47.99em)');
  const me = use(Me);
  const store = use(CurrentStore);
  const may = useMay();
  const leaving = useMutation({ mutationFn: signOut, networkMode: 'always' });
  return (
    <AppShell
      header={{ height: 56 }}
      navbar={{ width: 230, breakpoint: 'sm', collapsed: { mobile: !isOpen } }}
    >
      <AppShell.Header>
        <Button component="a" href="#page" className="skip-link">
          {t('Skip to the page', 'انتقل إلى المحتوى')}
        </Button>
        <Group h="100%" px="md" gap="sm" wrap="nowrap">
          <Burger
            opened={isOpen}
            onClick={toggle}
            hiddenFrom="sm"
            size="sm"
            aria-label={t('Menu', 'القائمة')}
            aria-expanded={isOpen}
          />
          <Brand />
          <Text size="sm" c="dimmed" truncate flex={1}>
            <UserText>{store?.name}</UserText>
          </Text>
          <LanguageButton />
        </Group>
      </AppShell.Header>
      {/* While it is off the screen, Tab must pass it by. */}
      <AppShell.Navbar p="sm" inert={isPhone && !isOpen} aria-label={t('Pages', 'الصفحات')}>
        <AppShell.Section grow style={{ overflowY: 'auto' }}>
          <Navigation onGo={close} />
        </AppShell.Section>
        {leaving.error && <Failure error={leaving.error} />}
        <Group justify="space-between" wrap="nowrap" p="xs">
          <Text size="sm" truncate>
            <UserText>{termOrItself(me?.name ?? '')}</UserText>
          </Text>
          <Button variant="subtle" size="compact-sm" flex="none" onClick={() => leaving.mutate()}>
            {t('Sign out', 'خروج')}
          </Button>
        </Group>
      </AppShell.Navbar>
      <AppShell.Main id="page" tabIndex={-1} inert={isPhone && isOpen}>
        <Container size={1240} py="lg">
          <Stack>
            <RecoveryNotice />
            {store?.writes_paused && (
              <Notice tone="warn">
                {t(
                  'Writes to Salla are paused. Changes wait until they are resumed.',
                  'التعديلات على سلة متوقفة مؤقتًا، وستنتظر حتى تُستأنف.',
                )}{' '}
                {may('store.manage') && (
                  <TextLink href={`${storePage(store.id)}/settings/automation`}>
                    {t('Resume them', 'استأنفها')}
                  </TextLink>
                )}
              </Notice>
            )}
            {children}
          </Stack>
        </Container>
      </AppShell.Main>
    </AppShell>
  );
}
