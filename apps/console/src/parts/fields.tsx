import { NativeSelect, Radio, Stack, TextInput, type TextInputProps } from '@mantine/core';
import { createContext, use } from 'react';
import { t } from '../words/language';
import type { Choice } from '../words/terms';

const DIGIT = '[0-9٠-٩۰-۹]';

/** The field of the request that the API has refused, such as `address.city`. */
export const RefusedField = createContext<string | undefined>(undefined);

function useFieldError(field: string): string | undefined {
  const isRefused = use(RefusedField)
    ?.split(/[.[\]]/)
    .includes(field);
  return isRefused ? t('Check this field.', 'راجع هذا الحقل.') : undefined;
}

type Field = Omit<TextInputProps, 'label'> & {
  name: string;
  /** The request's field that it fills, if that is not its name. */
  field?: string;
  label: string;
  optional?: boolean;
};

const labelOf = (label: string, optional: boolean): string =>
  optional ? `${label} ${t('(optional)', '(اختياري)')}` : label;

export const TextField = ({ label, field, optional = false, ...rest }: Field) => (
  <TextInput
    error={useFieldError(field ?? rest.name)}
    label={labelOf(label, optional)}
    required={!optional}
    maxLength={200}
    autoComplete="off"
    {...rest}
  />
);

/** Not `type="number"`, which drops Arabic digits and changes as the page scrolls. */
export const NumberField = ({
  decimal = false,
  signed = false,
  ...rest
}: Field & { decimal?: boolean; signed?: boolean }) => (
  <TextField
    dir="ltr"
    inputMode={signed ? 'text' : decimal ? 'decimal' : 'numeric'}
    pattern={`${signed ? '-?' : ''}${DIGIT}+${decimal ? `([.٫]${DIGIT}+)?` : ''}`}
    title={decimal ? t('A number such as 129.50', 'رقم مثل 129.50') : t('A whole number', 'عدد صحيح')}
    {...rest}
  />
);

export const ReasonField = () => (
  <TextField
    name="reason"
    label={t('Reason', 'السبب')}
    description={t('It is kept on the record, with your name.', 'يُحفظ في السجل مع اسمك.')}
  />
);

export const FileField = () => (
  <TextField
    name="file"
    type="file"
    accept=".csv,.xlsx,.txt"
    label={t('A CSV or Excel file', 'ملف CSV أو Excel')}
    styles={{ input: { paddingBlock: 4, lineHeight: 1.6 } }}
  />
);

interface ChoiceFieldProps {
  name: string;
  label: string;
  choices: readonly Choice[];
  defaultValue?: string | null;
  optional?: boolean;
}

export const ChoiceField = ({ name, label, choices, defaultValue, optional = false }: ChoiceFieldProps) => (
  <NativeSelect
    name={name}
    error={useFieldError(name)}
    label={labelOf(label, optional)}
    required={!optional}
    defaultValue={defaultValue ?? ''}
    data={
      defaultValue && !optional
        ? choices
        : [{ value: '', label: optional ? '—' : t('Choose…', 'اختر…') }, ...choices]
    }
  />
);

/** For a decision, so nothing is selected at first. */
export const VerdictField = ({ name, label, choices }: ChoiceFieldProps) => (
  <Radio.Group name={name} error={useFieldError(name)} label={label}>
    <Stack gap="xs" mt={6}>
      {choices.map((choice) => (
        <Radio key={choice.value} {...choice} required />
      ))}
    </Stack>
  </Radio.Group>
);

export function ZoneField({
  chosen,
  label = t('Time zone', 'المنطقة الزمنية'),
}: {
  chosen: string;
  label?: string;
}) {
  const zones = [...new Set([chosen, ...Intl.supportedValuesOf('timeZone'), 'UTC'])];
  return <NativeSelect name="timezone" label={label} defaultValue={chosen} data={zones} />;
}
