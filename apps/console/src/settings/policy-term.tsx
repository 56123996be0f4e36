import { Checkbox, Group, MultiSelect, NativeSelect } from '@mantine/core';
import type { Money } from '@sanad/contracts/api';
import { ChoiceField, NumberField, TextField } from '../parts/fields';
import type { FormValues } from '../parts/form-values';
import { Amount, Count, Ltr, NOTHING, UserText } from '../parts/text';
import { useStore } from '../session/store';
import { formatDuration, formatList } from '../words/format';
import { t } from '../words/language';
import type { Choice } from '../words/terms';
import type { Term } from './policies';

interface TermWithValue {
  name: string;
  of: Term;
  value: unknown;
}

const TIME_UNITS = [
  [86_400, t('days', 'أيام')],
  [3_600, t('hours', 'ساعات')],
  [60, t('minutes', 'دقائق')],
  [1, t('seconds', 'ثوانٍ')],
] as const;

function useChoices(of: Term): Choice[] {
  const { branches } = useStore();
  return ('of' in of ? of.of : undefined) ?? branches;
}

export function TermValue({ of, value }: Omit<TermWithValue, 'name'>) {
  const choices = useChoices(of);
  const labelOf = (item: unknown): string =>
    choices.find((choice) => choice.value === item)?.label ?? String(item);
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
      return <UserText>{formatList((value as string[]).map(labelOf)) || NOTHING}</UserText>;
  }
}

export function TermField({ name, of, value }: TermWithValue) {
  const choices = useChoices(of);
  const { label } = of;
  switch (of.is) {
    case 'flag':
      return <Checkbox name={name} label={label} defaultChecked={value as boolean} />;
    case 'whole':
      return <NumberField name={name} label={label} defaultValue={value as number} />;
    case 'seconds': {
      const [size] = TIME_UNITS.find(([item]) => (value as number) % item === 0) ?? TIME_UNITS[3];
      return (
        <Group gap="xs" align="flex-end" wrap="nowrap">
          <NumberField name={name} label={label} defaultValue={(value as number) / size} flex={1} />
          <NativeSelect
            name={`${name} unit`}
            aria-label={`${label}: ${t('unit', 'الوحدة')}`}
            defaultValue={size}
            data={TIME_UNITS.map(([item, unit]) => ({ value: String(item), label: unit }))}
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

export function valueIn(form: FormValues, { name, of, value }: TermWithValue): unknown {
  switch (of.is) {
    case 'flag':
      return form.isOn(name);
    case 'whole':
      return form.number(name);
    case 'seconds':
      return (form.number(name) ?? 0) * (form.number(`${name} unit`) ?? 1);
    case 'money':
      return (
        form.digits(name) && {
          amount: form.digits(name),
          currency: (value as Money | null)?.currency ?? 'SAR',
        }
      );
    case 'text':
    case 'choice':
      return form.digits(name);
    case 'ranked':
    case 'some':
      return form.text(name)?.split(',') ?? [];
  }
}
