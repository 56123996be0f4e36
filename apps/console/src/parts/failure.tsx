import { Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Refusal } from '../api/client';
import { t } from '../words/language';
import { termOrItself } from '../words/terms';
import { RefusalReason } from './refusal-reason';
import { Notice, Tag, When } from './text';

const STALE = ['stale_version', 'facts_changed', 'not_open', 'not_allowed'];

/** The page was behind. Sending the same again cannot help. */
export const isStale = (error: unknown): boolean => error instanceof Refusal && STALE.includes(error.code);

export const isRepeat = (error: unknown): boolean =>
  error instanceof Refusal && error.code === 'repeated_request';

export const isUnanswered = (error: unknown): boolean =>
  error instanceof Refusal && (error.status === 0 || error.status >= 500);

function adviceOn(error: Error, isWrite: boolean): string {
  const { status, code } = error instanceof Refusal ? error : { status: 500, code: '' };

  if (isStale(error))
    return t(
      'This has changed since you opened it, so nothing was done. Look at how it stands now, and decide again.',
      'تغيّر هذا منذ أن فتحته، فلم يُنفَّذ شيء. راجع وضعه الآن ثم قرّر من جديد.',
    );
  if (isRepeat(error))
    return t(
      'The same was done already, so it was not done again. Close this and look at the result, or tick the box to do it a second time.',
      'سبق تنفيذ هذا نفسه، فلم يُنفَّذ مرة أخرى. أغلق النافذة وراجع النتيجة، أو حدّد المربع لتنفيذه مرة ثانية.',
    );
  if (code === 'idempotency_key_reused')
    return t(
      'Your first try went through, as you had filled it in then. Close this, and look at the result.',
      'نجحت محاولتك الأولى بالبيانات التي أدخلتها حينها. أغلق النافذة وراجع النتيجة.',
    );
  if (code === 'forbidden')
    return t("Your role does not allow this. Ask the store's admin.", 'دورك لا يسمح بهذا. راجع مدير المتجر.');
  if (code === 'bad_file')
    return t(
      'The file was not imported. Correct it, and choose it again.',
      'لم يُستورد الملف. صحّحه ثم اختره من جديد.',
    );
  if (isWrite && isUnanswered(error))
    return t(
      'No answer came, so it may or may not have been done. Try again from here: it will not be done twice.',
      'لم يصل رد، فقد يكون نُفِّذ وقد لا يكون. أعد المحاولة من هنا، ولن يُنفَّذ مرتين.',
    );
  switch (status) {
    case 0:
      return t(
        'Sanad is not answering. Check your connection; this page keeps trying.',
        'سند لا يرد. تحقق من اتصالك، وستواصل الصفحة المحاولة.',
      );
    case 401:
      return t('Your session has ended. Sign in again.', 'انتهت جلستك. سجّل الدخول من جديد.');
    case 404:
      return t(
        'This was not found. Check the address, or search for it again.',
        'لم يُعثر على هذا. تحقق من العنوان، أو ابحث عنه من جديد.',
      );
    case 403:
    case 409:
      return t(
        'This cannot be done as things stand. The reason follows.',
        'لا يمكن تنفيذ هذا في الوضع الحالي، والسبب أدناه.',
      );
    case 413:
      return t(
        'The file is over 8 MB. Split it, and send each part.',
        'حجم الملف أكبر من 8 ميجابايت. قسّمه وأرسل كل جزء وحده.',
      );
    default:
      return status < 500
        ? t(
            'Something that you entered was not accepted. Correct it, and try again.',
            'لم تُقبل بعض البيانات التي أدخلتها. صحّحها ثم أعد المحاولة.',
          )
        : t(
            'A part of Sanad, or Salla, is not answering. If this lasts, tell whoever runs Sanad.',
            'جزء من سند أو سلة لا يرد. إن استمر ذلك فأبلغ من يشغّل سند.',
          );
  }
}

/** Says what to do in the page's language, and then the API's own reason. */
export function Failure({
  error,
  isWrite = false,
  children,
}: {
  error: Error;
  isWrite?: boolean;
  children?: ReactNode;
}) {
  const current =
    error instanceof Refusal
      ? (error.problem.current as { status?: string; state?: string } | undefined)
      : undefined;
  const now = current?.status ?? current?.state;
  return (
    <Notice tone={isStale(error) ? 'warn' : 'bad'} role="alert">
      <Stack gap={6} align="flex-start">
        <Text size="sm" fw={600}>
          {adviceOn(error, isWrite)}
        </Text>
        {now && (
          <Group gap="xs">
            {t('It is now:', 'وضعه الآن:')} <Tag tone="plain">{termOrItself(now)}</Tag>
          </Group>
        )}
        {error instanceof Refusal && error.problem.first ? (
          <Group gap="xs">
            {t('The first time:', 'المرة الأولى:')} <When at={error.problem.first.at} />
          </Group>
        ) : (
          <RefusalReason {...(error instanceof Refusal && error.problem)} detail={error.message} />
        )}
        {children}
      </Stack>
    </Notice>
  );
}
