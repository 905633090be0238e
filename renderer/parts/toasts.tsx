import './toasts.css';
import { X } from 'lucide-react';
import { create } from 'zustand';
import { t } from '../../shared/messages/index.ts';
import { IconButton } from './button.tsx';
import { Banner, type Tone } from './tone.tsx';

const LINGER_MS = 5000;
const MOST_TOASTS = 4;

const useToasts = create<{ toasts: { tone: Tone; text: string }[] }>(() => ({ toasts: [] }));

const others = (text: string) => useToasts.getState().toasts.filter((toast) => toast.text !== text);
const dismiss = (text: string) => useToasts.setState({ toasts: others(text) });

/** Good news leaves by itself. A problem stays until it is dismissed. */
export function showToast(tone: Tone, text: string): void {
  useToasts.setState({ toasts: [...others(text), { tone, text }].slice(-MOST_TOASTS) });
  if (tone !== 'warning' && tone !== 'danger') setTimeout(dismiss, LINGER_MS, text);
}

export function Toasts() {
  const { toasts } = useToasts();
  return (
    <div className="toasts" aria-live="polite">
      {toasts.map(({ tone, text }) => (
        <Banner
          key={text}
          tone={tone}
          actions={<IconButton icon={X} label={t('window.parts.dismiss')} onClick={() => dismiss(text)} />}
        >
          {text}
        </Banner>
      ))}
    </div>
  );
}
