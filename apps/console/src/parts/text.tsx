import { Anchor } from '@mantine/core';
import type { Money } from '@sanad/contracts/api';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useTimeZone } from '../session/store';
import { piecesOf } from '../words/bidi';
import { formatAge, formatNumber, formatTime } from '../words/format';
import { t } from '../words/language';
import { STATE_WORDS, type Tone } from '../words/state-words';
import { type StateCode, term, termOrItself } from '../words/terms';

interface WithChildren {
  children: ReactNode;
}

export const NOTHING = '—';

/** An id, a phone number or a code. */
export const Ltr = ({ children }: WithChildren) => <bdi dir="ltr">{children ?? NOTHING}</bdi>;

/** What a person wrote, in either language. Its direction does not affect the text around it. */
export const UserText = ({ children }: WithChildren) => <bdi>{children}</bdi>;

/** A sentence that the API has translated. In Arabic, its ids and amounts are kept left to right. */
export const Sentence = ({ children }: { children: string }) =>
  t<ReactNode>(
    children,
    piecesOf(children).map((piece, at) => (at % 2 === 0 ? piece : <Ltr key={at}>{piece}</Ltr>)),
  );

/** A service's own account of something, which is in English whatever the page's language. */
export const Detail = ({ children }: { children: string | null | undefined }) =>
  children && (
    <div className="detail">
      <bdi lang="en">{children}</bdi>
    </div>
  );

export function Count({ children: count, signed = false }: { children: number | null; signed?: boolean }) {
  const sign = signed && count !== null && count > 0 ? '+' : '';
  return (
    <bdi dir="ltr" className="unbroken">
      {count === null ? NOTHING : sign + formatNumber(count)}
    </bdi>
  );
}

export const Amount = ({ of }: { of: Money | null | undefined }) => (
  <bdi dir="ltr" className="unbroken">
    {of ? `${formatNumber(of.amount)} ${of.currency}` : NOTHING}
  </bdi>
);

/** In the store's zone. */
export function When({ at, ago = false }: { at: string | null | undefined; ago?: boolean }) {
  const zone = useTimeZone();
  if (!at) return NOTHING;
  return (
    <time dateTime={at} title={formatTime(at, zone, true)} className="unbroken">
      {ago ? formatAge(at) : formatTime(at, zone)}
    </time>
  );
}

/** A source such as `carrier (smsa)`, a service, or a person's name. */
export function Who({ children }: { children: string }) {
  const [, kind = children, which] = /^(\w+) \((.*)\)$/.exec(children) ?? [];
  return (
    <span>
      <UserText>{termOrItself(kind.replace('/sanad/', ''))}</UserText>
      {which && (
        <>
          {' '}
          (<UserText>{which}</UserText>)
        </>
      )}
    </span>
  );
}

export const Tag = ({ tone, children }: WithChildren & { tone: Tone }) => (
  <span className="tag" data-tone={tone}>
    {children}
  </span>
);

export const State = ({ is }: { is: StateCode }) => <Tag tone={STATE_WORDS[is][2]}>{term(is)}</Tag>;

export const Notice = ({
  tone,
  role,
  children,
}: WithChildren & { tone: Tone; role?: 'alert' | 'status' }) => (
  <div className="notice" data-tone={tone} role={role}>
    {children}
  </div>
);

export const TextLink = ({ href, children }: WithChildren & { href: string }) => (
  <Anchor component={Link} href={href} fw={600}>
    {children}
  </Anchor>
);
