import { Affix, Button, Modal } from '@mantine/core';
import { useTimeout } from '@mantine/hooks';
import { createContext, type ReactNode, use, useRef, useState } from 'react';
import { type Permission, useMay } from '../session/me';
import { t } from '../words/language';
import { Failure } from './failure';
import { Loading } from './loaded';
import { type Step, StepForm } from './step';
import { Notice } from './text';

/** A function asks the API first, for a preview. */
type Opening = Step | (() => Promise<Step>);

interface Shown {
  title: string;
  /** Null while it is being asked for. */
  step: Step | null;
  /** Counts the steps shown. It keys the form, and tells a late reply that its step is gone. */
  turn: number;
}

const OpenDialog = createContext<(title: string, opening: Opening) => void>(() => undefined);

/** The one dialog. It is above the pages, so it stays when a refresh takes away the button that opened it. */
export function Dialogs({ children }: { children: ReactNode }) {
  const [shown, setShown] = useState<Shown | null>(null);
  const [done, setDone] = useState<string | null>(null);
  const fading = useTimeout(() => setDone(null), 6_000);
  const turns = useRef(0);

  const show = (title: string, step: Step | null): number => {
    setShown({ title, step, turn: ++turns.current });
    return turns.current;
  };
  const open = (title: string, opening: Opening): void => {
    const turn = show(title, typeof opening === 'function' ? null : opening);
    if (typeof opening === 'function')
      void opening()
        .catch((error: unknown): Step => ({ body: <Failure error={error as Error} /> }))
        .then((step) => turns.current === turn && show(title, step));
  };
  const close = (): void => {
    turns.current++;
    setShown(null);
  };
  /** A reply may come after its dialog was closed, and must leave a newer one alone. */
  const end = ({ title, turn }: Shown, isDone: boolean): void => {
    if (turns.current === turn) close();
    if (!isDone) return;
    setDone(title);
    fading.clear();
    fading.start();
  };

  return (
    <OpenDialog value={open}>
      {children}
      <Modal
        opened={shown !== null}
        onClose={close}
        title={shown?.title}
        size="lg"
        closeOnClickOutside={false}
        closeButtonProps={{ 'aria-label': t('Close the dialog', 'أغلق النافذة') }}
        transitionProps={{ duration: 0 }}
        styles={{ title: { fontWeight: 600 } }}
      >
        {shown?.step ? (
          <StepForm
            key={shown.turn}
            step={shown.step}
            title={shown.title}
            onNext={(step) => turns.current === shown.turn && show(shown.title, step)}
            onEnd={(isDone) => end(shown, isDone)}
          />
        ) : (
          <Loading />
        )}
      </Modal>
      <Affix position={{ bottom: 16, left: '50%' }} style={{ translate: '-50%' }} role="status">
        {done && (
          <Notice tone="good">
            {t('Done:', 'تم:')} {done}
          </Notice>
        )}
      </Affix>
    </OpenDialog>
  );
}

interface ActionProps {
  label: string;
  /** Without this permission, the button is left out. */
  needs: Permission;
  step: Opening;
  main?: boolean;
}

/** Every write starts here, and is confirmed in a dialog that says what it will do. */
export function Action({ label, needs, step, main = false }: ActionProps) {
  const open = use(OpenDialog);
  const may = useMay();
  return (
    may(needs) && (
      <Button variant={main ? 'filled' : 'default'} size="xs" onClick={() => open(label, step)}>
        {label}
      </Button>
    )
  );
}
