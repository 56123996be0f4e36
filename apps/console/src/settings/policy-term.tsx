import { Checkbox, Group, MultiSelect, NativeSelect } from '@mantine/core';
import type { Money } from '@sanad/contracts';
import type { Entries } from '../parts/entries';
import { ChoiceField, NumberField, TextField } from '../parts/fields';
import { Amount, Count, Ltr, NOTHING, Theirs } from '../parts/text';
import { useStore } from '../session/store';
import { formatDuration, formatList } from '../words/format';
import { t } from '../words/language';
import type { Term } from './policies';

interface Held {
  name: string;
  of: Term;
  value: unknown;
}

const SIZES = [
  [86_400, t('days', 'أيام')],
  [3_600, t('hours', 'ساعات')],
  [60, t('minutes', 'دقائق')],
  [1, t('seconds', 'ثوانٍ')],
] as const;

function useChoices(of: Term): { value: string; label: string }[] {
  const { branches } = useStore();
  return ('of' in of ? of.of : undefined) ?? branches;
}

export function TermValue({ of, value }: Omit<Held, 'name'>) {
  const choices = useChoices(of);
  const labelOf = (one: unknown): string =>
    choices.find((choice) => choice.value === one)?.label ?? String(one);
  switch (of.is) {
    case 'flag':
      return value ? t('Yes', 'نعم') : t('No', 'لا');
    case 'whole':
      return <Count>{value as number}</Count>;
    case 'seconds':
      return formatDuration(value as number);
    case 'money':
      return <Amount of={value as Money | null} />;
    case 'text':
      return <Ltr>{value as string | null}</Ltr>;
    case 'choice':
      return labelOf(value);
    case 'ranked':
    case 'some':
      return <Theirs>{formatList((value as string[]).map(labelOf)) || NOTHING}</Theirs>;
  }
}

export function TermField({ name, of, value }: Held) {
  const [choices, { label }] = [useChoices(of), of];
  switch (of.is) {
    case 'flag':
      return <Checkbox name={name} label={label} defaultChecked={value as boolean} />;
    case 'whole':
      return <NumberField name={name} label={label} defaultValue={value as number} />;
    case 'seconds': {
      const [size] = SIZES.find(([one]) => (value as number) % one === 0) ?? SIZES[3];
      return (
        <Group gap="xs" align="flex-end" wrap="nowrap">
          <NumberField name={name} label={label} defaultValue={(value as number) / size} flex={1} />
          <NativeSelect
            name={`${name} unit`}
            aria-label={`${label}: ${t('unit', 'الوحدة')}`}
            defaultValue={size}
            data={SIZES.map(([one, unit]) => ({ value: String(one), label: unit }))}
          />
        </Group>
      );
    }
    case 'money': {
      const { amount = '', currency = 'SAR' } = (value as Money | null) ?? {};
      return (
        <NumberField name={name} label={`${label} (${currency})`} defaultValue={amount} decimal optional />
      );
    }
    case 'text':
      return (
        <TextField
          name={name}
          label={label}
          defaultValue={(value as string | null) ?? ''}
          optional={of.optional}
          dir="ltr"
        />
      );
    case 'choice':
      return <ChoiceField name={name} label={label} choices={choices} defaultValue={value as string} />;
    case 'ranked':
    case 'some':
      return (
        <MultiSelect
          name={name}
          label={label}
          description={of.is === 'ranked' && t('In the order that you choose them.', 'بترتيب اختيارك لها.')}
          data={choices}
          defaultValue={value as string[]}
        />
      );
  }
}

export function valueIn(entries: Entries, { name, of, value }: Held): unknown {
  switch (of.is) {
    case 'flag':
      return entries.isOn(name);
    case 'whole':
      return entries.number(name);
    case 'seconds':
      return (entries.number(name) ?? 0) * (entries.number(`${name} unit`) ?? 1);
    case 'money':
      return (
        entries.digits(name) && {
          amount: entries.digits(name),
          currency: (value as Money | null)?.currency ?? 'SAR',
        }
      );
    case 'text':
    case 'choice':
      return entries.digits(name);
    case 'ranked':
    case 'some':
      return entries.text(name)?.split(',') ?? [];
  }
}
