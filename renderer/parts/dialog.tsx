import './dialog.css';
import { type ReactNode, useId, useLayoutEffect, useRef } from 'react';
import { t } from '../../shared/messages/index.ts';
import { Button } from './button.tsx';

interface DialogProps {
  title: string;
  /** The button that does the thing, named after it. */
  action: ReactNode;
  /** For the button that leaves, where "Cancel" would mislead. */
  cancelLabel?: string;
  onCancel(): void;
  children: ReactNode;
}

const ACTION_FIRST = navigator.userAgent.includes('Windows');

/** Open for as long as it is rendered. Focus starts on Cancel, and returns to where it was. */
export function Dialog({ title, action, cancelLabel, onCancel, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const cancel = useRef<HTMLButtonElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    cancel.current?.focus();
    return () => element?.close();
  }, []);
  return (
    <dialog ref={dialog} className="dialog" aria-labelledby={titleId} onCancel={onCancel}>
      <h2 id={titleId}>{title}</h2>
      {children}
      <footer className="row">
        {ACTION_FIRST && action}
        <Button ref={cancel} onClick={onCancel}>
          {cancelLabel ?? t('window.parts.cancel')}
        </Button>
        {!ACTION_FIRST && action}
      </footer>
    </dialog>
  );
}
