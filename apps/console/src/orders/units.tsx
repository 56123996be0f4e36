import { Fieldset, Stack } from '@mantine/core';
import type { LineUnits } from '@sanad/contracts/api';
import { Fragment } from 'react';
import { NumberField } from '../parts/fields';
import type { FormValues } from '../parts/form-values';
import { Count, UserText } from '../parts/text';
import { t } from '../words/language';
import type { ShownOrder } from './shown-order';

export const nameOf = ({ lines }: ShownOrder, lineId: string): string => {
  const line = lines.find(({ id }) => id === lineId);
  return line?.name ?? line?.sku ?? line?.item ?? lineId;
};

export const orderedIn = ({ lines }: ShownOrder): LineUnits[] =>
  lines.map(({ id, quantity }) => ({ id, quantity: quantity ?? 0 }));

export const Units = ({ order, of }: { order: ShownOrder; of: LineUnits[] }) =>
  of.map(({ id, quantity }, at) => (
    <Fragment key={id}>
      {at > 0 && t(', ', '، ')}
      <UserText>{nameOf(order, id)}</UserText> × <Count>{quantity}</Count>
    </Fragment>
  ));

interface UnitsFieldsProps {
  order: ShownOrder;
  of: LineUnits[];
  name?: string;
  legend: string;
  /** What each starts at. Zero by default. */
  filled?: LineUnits[];
}

export const UnitsFields = ({ order, of, name = 'units', legend, filled = [] }: UnitsFieldsProps) => (
  <Fieldset legend={legend}>
    <Stack gap="xs">
      {of.map(({ id, quantity }) => (
        <NumberField
          key={id}
          name={`${name} ${id}`}
          field="lines"
          label={nameOf(order, id)}
          description={t(`Of ${quantity}`, `من ${quantity}`)}
          defaultValue={filled.find((lineUnits) => lineUnits.id === id)?.quantity ?? 0}
        />
      ))}
    </Stack>
  </Fieldset>
);

/** With the zeros, which correct an earlier total. */
export const totalsIn = (form: FormValues, of: LineUnits[]): LineUnits[] =>
  of.map(({ id }) => ({ id, quantity: form.number(`units ${id}`) ?? 0 }));

export const unitsIn = (form: FormValues, of: LineUnits[]): LineUnits[] =>
  totalsIn(form, of).filter(({ quantity }) => quantity > 0);
