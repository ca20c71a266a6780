import { type Subject, type SubjectType, subjectHref, tagSubject } from '../subject.js';
import { IconButton } from './icon.js';

/** The type's shape and colour, as the graphs have them. */
export function Mark({ type }: { type: SubjectType }) {
  return <i className="mark" data-type={type} />;
}

export function SubjectLink({ to }: { to: Subject }) {
  if (to.id === '') return <span className="muted">{to.label}</span>;
  return (
    <a className="subject" href={subjectHref(to)} title={to.label}>
      {to.label}
    </a>
  );
}

export function Chip({ subject, onRemove }: { subject: Subject; onRemove: () => void }) {
  return (
    <span className="chip">
      <Mark type={subject.type} />
      <SubjectLink to={subject} />
      <IconButton icon="close" label={`Remove ${subject.label}`} onClick={onRemove} />
    </span>
  );
}

export function Tags({ names, most }: { names: readonly string[]; most: number }) {
  return (
    <span className="tags">
      {names.slice(0, most).map((name) => (
        <SubjectLink key={name} to={tagSubject(name)} />
      ))}
      {names.length > most && <span className="muted">+{names.length - most}</span>}
    </span>
  );
}
