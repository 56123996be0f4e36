import { Anchor, Button, Group, Paper, Stack, Text, Title } from '@mantine/core';
import { ArrowLeft } from 'lucide-react';
import { type ReactNode, useEffect, useId, useRef } from 'react';
import { Link, useLocation } from 'wouter';
import { t } from '../words/language';
import { Ltr } from './text';

interface PageProps {
  title: string;
  /** The number or id of what the page is about, shown after the title. */
  id?: string | null;
  about?: string;
  back?: [href: string, label: string];
  beside?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, id, about, back, beside, actions, children }: PageProps) {
  const heading = useRef<HTMLHeadingElement>(null);
  // A new page starts at its heading, for the keyboard and a screen reader as for the eye.
  useEffect(() => {
    heading.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, []);
  return (
    <Stack>
      <title>{`${title}${id ? ` ${id}` : ''} · ${t('Sanad', 'سند')}`}</title>
      <Group justify="space-between" align="flex-end">
        <Stack gap={4} align="flex-start" miw={0}>
          {back && (
            <Anchor component={Link} href={back[0]} display="flex" style={{ alignItems: 'center', gap: 4 }}>
              <ArrowLeft size={14} className="forward" aria-hidden /> {back[1]}
            </Anchor>
          )}
          <Group gap="sm">
            <Title order={1} ref={heading} tabIndex={-1}>
              {title} {id && <Ltr>{id}</Ltr>}
            </Title>
            {beside}
          </Group>
          {about && <Hint>{about}</Hint>}
        </Stack>
        <Group gap="xs">{actions}</Group>
      </Group>
      {children}
    </Stack>
  );
}

export const Hint = ({ children }: { children: ReactNode }) => (
  <Text size="sm" c="dimmed">
    {children}
  </Text>
);

interface SectionProps {
  title?: string;
  about?: string;
  actions?: ReactNode;
  children: ReactNode;
}

export function Section({ title, about, actions, children }: SectionProps) {
  const id = useId();
  return (
    <Paper component="section" p="md" aria-labelledby={title && id}>
      <Stack>
        {title && (
          <Group justify="space-between" align="flex-start" gap="xs">
            <div>
              <Title order={2} id={id}>
                {title}
              </Title>
              {about && <Hint>{about}</Hint>}
            </div>
            <Group gap="xs">{actions}</Group>
          </Group>
        )}
        {children}
      </Stack>
    </Paper>
  );
}

export type Fact = [label: string, value: ReactNode];

export const Facts = ({
  of,
  large = false,
}: {
  of: (Fact | false | null | undefined)[];
  large?: boolean;
}) => (
  <dl className="facts" data-large={large || undefined}>
    {of.map(
      (fact) =>
        fact && (
          <div key={fact[0]}>
            <dt>{fact[0]}</dt>
            <dd>{fact[1]}</dd>
          </div>
        ),
    )}
  </dl>
);

/** One of a list with the class `entries`: what it is, and beside it what can be done. */
export const Entry = ({ actions, children }: { actions?: ReactNode; children: ReactNode }) => (
  <Group component="li" justify="space-between" align="flex-start" gap="sm">
    <Stack gap={4} flex="1 1 18rem" miw={0}>
      {children}
    </Stack>
    {actions && <Group gap="xs">{actions}</Group>}
  </Group>
);

export const ButtonLink = ({
  href,
  main = false,
  children,
}: {
  href: string;
  main?: boolean;
  children: ReactNode;
}) => (
  <Button component={Link} href={href} variant={main ? 'filled' : 'default'} size="xs">
    {children}
  </Button>
);

/** Each is a page of its own, so they are links. */
export function SubPages({ of }: { of: [href: string, label: string][] }) {
  const [here] = useLocation();
  return (
    <Group component="nav" gap={6} aria-label={t('Sections', 'الأقسام')}>
      {of.map(([href, label]) => (
        <Button
          key={href}
          component={Link}
          href={href}
          size="xs"
          radius="xl"
          variant={href === here ? 'filled' : 'default'}
          aria-current={href === here ? 'page' : undefined}
        >
          {label}
        </Button>
      ))}
    </Group>
  );
}
