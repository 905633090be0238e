import './view.css';
import { type ReactNode, useId } from 'react';

/** The bar at the top of every view. `children` are its tools, at the far end. */
export function ViewHeader({ title, lead, children }: { title: string; lead?: ReactNode; children?: ReactNode }) {
  return (
    <header className="view-header row">
      <h1 className={lead ? 'spoken' : 'grow'}>{title}</h1>
      {lead}
      {children}
    </header>
  );
}

/** A scrolling column of cards, for a view that is read rather than browsed. */
export function Sheet({ children }: { children: ReactNode }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to reach it to scroll it
    <div className="sheet" tabIndex={0}>
      <div>{children}</div>
    </div>
  );
}

interface CardProps {
  title: string;
  text?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Card({ title, text, actions, children }: CardProps) {
  const titleId = useId();
  return (
    <section className="card" aria-labelledby={titleId}>
      <header className="row">
        <div className="grow">
          <h2 id={titleId}>{title}</h2>
          {text && <p className="soft">{text}</p>}
        </div>
        {actions}
      </header>
      {children}
    </section>
  );
}

export function Facts({ facts }: { facts: [label: string, value: ReactNode][] }) {
  return (
    <dl className="facts">
      {facts.map(([label, value]) => (
        <div key={label}>
          <dt className="soft">{label}</dt>
          <dd className="digits">{value}</dd>
        </div>
      ))}
    </dl>
  );
}
