import { Box, Group, SimpleGrid, Stack } from '@mantine/core';
import { SLOW_POLL_MS, useRead } from '../api/use-read';
import { Action } from '../parts/dialog';
import { Section } from '../parts/layout';
import { Loaded } from '../parts/loaded';
import type { Step } from '../parts/step';
import { useStore } from '../session/store';
import { t } from '../words/language';
import { POLICIES, type Policy, type Term } from './policies';
import { TermField, TermValue, valueIn } from './policy-term';
import { SettingsFrame } from './settings-frame';

type Terms = Record<string, unknown> & { version: number };

function PolicySection({ of: { title, route, terms } }: { of: Policy }) {
  const { path } = useStore();
  const read = useRead(`GET /v1/stores/{store}/${route}`, { path }, SLOW_POLL_MS);
  const termsIn = (policy: Terms) =>
    Object.entries<Term>(terms).map(([name, of]) => ({ name, of, value: policy[name] }));
  const editing = (policy: Terms): Step => ({
    says: title,
    body: termsIn(policy).map((term) => <TermField key={term.name} {...term} />),
    confirm: t('Save', 'احفظ'),
    send: (form, write) => {
      const edited = termsIn(policy).map((term) => [term.name, valueIn(form, term) ?? null] as const);
      return write(`PUT /v1/stores/{store}/${route}`, {
        path,
        body: { version: policy.version, ...Object.fromEntries(edited) },
      });
    },
  });
  return (
    <Section
      title={title}
      actions={
        read.data && (
          <Action
            label={t('Edit the policy', 'عدّل السياسة')}
            needs="store.manage"
            step={editing(read.data)}
          />
        )
      }
    >
      <Loaded read={read}>
        {(policy) => (
          <Stack gap={6} component="dl" m={0}>
            {termsIn(policy).map(({ name, of, value }) => (
              <Group key={name} justify="space-between" wrap="nowrap" align="baseline">
                <Box component="dt" c="dimmed">
                  {of.label}
                </Box>
                <Box component="dd" m={0} ta="end">
                  <TermValue of={of} value={value} />
                </Box>
              </Group>
            ))}
          </Stack>
        )}
      </Loaded>
    </Section>
  );
}

export default function PoliciesPage() {
  return (
    <SettingsFrame>
      <SimpleGrid cols={{ base: 1, lg: 2 }}>
        {POLICIES.map((policy) => (
          <PolicySection key={policy.route} of={policy} />
        ))}
      </SimpleGrid>
    </SettingsFrame>
  );
}
