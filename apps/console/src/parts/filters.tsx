import { Button, NativeSelect, SimpleGrid, TextInput } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useSearchParams } from 'wouter';
import { t } from '../words/language';
import type { Choice } from '../words/terms';

/** Filters live in the address, so that a view can be bookmarked and sent to a colleague. */
export function useFilters<Name extends string>(...names: Name[]): Partial<Record<Name, string>> {
  const [params] = useSearchParams();
  return Object.fromEntries(names.map((name) => [name, params.get(name)?.trim()])) as Partial<
    Record<Name, string>
  >;
}

function useFilter(name: string): [value: string, set: (value: string) => void] {
  const [params, setParams] = useSearchParams();
  const set = (value: string): void => {
    const next = new URLSearchParams(location.search);
    if (value) next.set(name, value);
    else next.delete(name);
    setParams(next, { replace: true });
  };
  return [params.get(name) ?? '', set];
}

export const Filters = ({ columns = 4, children }: { columns?: number; children: ReactNode }) => (
  <SimpleGrid cols={{ base: 2, md: columns }} spacing="xs" style={{ alignItems: 'end' }}>
    {children}
  </SimpleGrid>
);

export function ClearFilters() {
  const [params, setParams] = useSearchParams();
  return (
    params.size > 0 && (
      <Button variant="subtle" size="compact-sm" onClick={() => setParams({})}>
        {t('Clear the filters', 'امسح عوامل التصفية')}
      </Button>
    )
  );
}

interface FilterProps {
  name: string;
  label: string;
}

export function ChoiceFilter({
  name,
  label,
  choices,
  blank = t('All', 'الكل'),
}: FilterProps & { choices: Choice[]; blank?: string }) {
  const [value, set] = useFilter(name);
  const data = [{ value: '', label: blank }, ...choices];
  return (
    <NativeSelect
      label={label}
      data={data}
      value={value}
      onChange={(event) => set(event.currentTarget.value)}
    />
  );
}

export function DayFilter({ name, label }: FilterProps) {
  const [value, set] = useFilter(name);
  return (
    <TextInput type="date" label={label} value={value} onChange={(event) => set(event.currentTarget.value)} />
  );
}

export function SearchFilter({ name, label }: FilterProps) {
  const [value, set] = useFilter(name);
  // What has been typed, and is not in the address yet.
  const [draft, setDraft] = useState<string | null>(null);
  const apply = useDebouncedCallback((text: string) => {
    set(text);
    setDraft(null);
  }, 300);
  return (
    <TextInput
      type="search"
      label={label}
      leftSection={<Search size={16} aria-hidden />}
      maxLength={64}
      style={{ gridColumn: 'span 2' }}
      value={draft ?? value}
      onChange={({ currentTarget }) => {
        setDraft(currentTarget.value);
        apply(currentTarget.value);
      }}
    />
  );
}
