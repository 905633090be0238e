import { flushSync } from 'react-dom';
import { showView } from '../shell/navigation.ts';
import type { ViewId } from '../shell/views.ts';

const first = (selector: string) => document.querySelector<HTMLElement>(selector);

/** Shows a view and takes the keyboard along. */
export function goTo(view: ViewId): void {
  flushSync(() => showView(view));
  const field = view === 'search' ? first('.view input[type="search"]') : null;
  if (field) field.focus();
  else if (!document.activeElement?.closest('.view')) focusView();
}

const focusView = () => (first('.view [role="grid"], .view .sheet') ?? first('.view'))?.focus();

export function switchPane(): void {
  if (document.activeElement?.closest('.sidebar')) focusView();
  else first('.sidebar [aria-current="page"]')?.focus();
}
