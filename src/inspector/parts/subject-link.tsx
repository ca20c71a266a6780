import { type Subject, subjectHref } from '../subject.js';

export function SubjectLink({ to }: { to: Subject }) {
  if (to.id === '') return <span className="muted">{to.label}</span>;
  return (
    <a className="subject" href={subjectHref(to)} title={to.label}>
      {to.label}
    </a>
  );
}
