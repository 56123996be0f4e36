import { Button, Checkbox, Group, Stack, Text } from '@mantine/core';
import type { Reply, Route, RouteInput } from '@sanad/contracts/api';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useRef, useState } from 'react';
import { v4 as uuid } from 'uuid';
import { call, Refusal } from '../api/client';
import { readAgain } from '../api/use-read';
import { t } from '../words/language';
import { Failure, isRepeat, isStale } from './failure';
import { RefusedField } from './fields';
import { type FormValues, valuesOf } from './form-values';

/** Every try of one step carries the same `Idempotency-Key`. */
export type Write = <R extends Route>(route: R, input: RouteInput<R>) => Promise<Reply<R>>;

/**
 * What a dialog shows. It is made from the page as it was when the dialog opened, and that includes the version which it
 * sends: a page that refreshes behind it does not change what the person is agreeing to.
 */
export interface Step {
  /** What confirming will do. */
  says?: ReactNode;
  body?: ReactNode;
  confirm?: string;
  isDangerous?: boolean;
  /** Resolves to `followedBy(…)` if another step follows, such as a preview. A step without it only shows something. */
  send?: (form: FormValues, write: Write) => Promise<unknown>;
}

class NextStep {
  constructor(readonly step: Step) {}
}

export const followedBy = (step: Step): NextStep => new NextStep(step);

interface StepFormProps {
  step: Step;
  title: string;
  onNext: (step: Step) => void;
  onEnd: (isDone: boolean) => void;
}

export function StepForm({
  step: { says, body, confirm, isDangerous, send },
  title,
  onNext,
  onEnd,
}: StepFormProps) {
  const [key] = useState(() => uuid());
  const [isRepeatIntended, setIsRepeatIntended] = useState(false);
  const write = ((route: string, input: object) =>
    call(route as 'GET /v1/me', { body: {}, ...input } as object, { key, isRepeatIntended })) as Write;
  // State changes only at the next render, and a double click does not wait for that.
  const isSending = useRef(false);
  const { mutate, isPending, error } = useMutation({
    networkMode: 'always',
    mutationFn: async (form: FormValues) => send?.(form, write),
    onSuccess: (reply) => (reply instanceof NextStep ? onNext(reply.step) : onEnd(true)),
    onError: () => (isSending.current = false),
    onSettled: () => void readAgain(),
  });
  const canSend = send && !isStale(error);
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (isSending.current || !canSend) return;
        isSending.current = true;
        mutate(valuesOf(event.currentTarget));
      }}
    >
      <Stack>
        {says && <Text size="sm">{says}</Text>}
        <RefusedField value={error instanceof Refusal ? error.problem.field : undefined}>{body}</RefusedField>
        {error && <Failure error={error} isWrite />}
        {(isRepeat(error) || isRepeatIntended) && (
          // A box to tick, so that neither a second click nor a held Enter can do it again.
          <Checkbox
            name="again"
            label={t('I mean to do it a second time', 'أريد تنفيذه مرة ثانية')}
            checked={isRepeatIntended}
            onChange={(event) => setIsRepeatIntended(event.currentTarget.checked)}
          />
        )}
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={() => onEnd(false)}>
            {canSend ? t('Not now', 'تراجع') : t('Close', 'إغلاق')}
          </Button>
          {canSend && (
            <Button
              type="submit"
              color={isDangerous ? 'red' : undefined}
              // Not disabled, which would drop the keyboard's focus.
              aria-disabled={isPending}
              // The second half of a double click must not confirm the step that the first half brought up.
              onClick={(event) => event.detail > 1 && event.preventDefault()}
            >
              {isPending ? t('Working…', 'جارٍ التنفيذ…') : (confirm ?? title)}
            </Button>
          )}
        </Group>
      </Stack>
    </form>
  );
}
