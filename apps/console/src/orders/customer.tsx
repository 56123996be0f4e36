import { Text } from '@mantine/core';
import type { Person } from '@sanad/contracts/api';
import type { ReactNode } from 'react';
import { Facts, Hint, Section } from '../parts/layout';
import { Ltr, NOTHING, UserText } from '../parts/text';
import { formatList } from '../words/format';
import { t } from '../words/language';
import type { ShownOrder } from './shown-order';

export function Customer({
  order: { customer, receiver, shipping_address: address },
}: {
  order: ShownOrder;
}) {
  const lines = address
    ? [
        address.line ?? address.street,
        formatList([address.district, address.city].filter((part) => part !== null)),
      ]
    : [];
  const person = ({ name, phone, email }: Person): ReactNode => (
    <div>
      <Text size="sm" fw={600}>
        <UserText>{name ?? NOTHING}</UserText>
      </Text>
      {[phone, email].map(
        (way) =>
          way && (
            <div key={way}>
              <Ltr>{way}</Ltr>
            </div>
          ),
      )}
    </div>
  );
  return (
    <Section title={t('Customer', 'العميل')}>
      {customer ? (
        person(customer)
      ) : (
        <Hint>{t("Your role does not show customers' details.", 'لا يعرض دورك بيانات العملاء.')}</Hint>
      )}
      {receiver && receiver.name !== customer?.name && (
        <Facts of={[[t('Receiver', 'المستلم'), person(receiver)]]} />
      )}
      {address && (
        <div>
          {lines.map(
            (line) =>
              line && (
                <div key={line}>
                  <UserText>{line}</UserText>
                </div>
              ),
          )}
          {(address.short_address ?? address.postal_code) && (
            <Ltr>{[address.short_address, address.postal_code].filter(Boolean).join(' · ')}</Ltr>
          )}
        </div>
      )}
    </Section>
  );
}
