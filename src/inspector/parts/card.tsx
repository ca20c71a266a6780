import type { ReactNode } from 'react';

interface CardProps {
  title: string;
  note?: ReactNode;
  tools?: ReactNode;
  className?: string;
  children?: ReactNode;
}

export function Card({ title, note, tools, className = '', children }: CardProps) {
  return (
    <section className={`card ${className}`} aria-label={title}>
      <header>
        <div>
          <h2>{title}</h2>
          {note && <p className="note">{note}</p>}
        </div>
        {tools}
      </header>
      {children}
    </section>
  );
}
