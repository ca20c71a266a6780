import { tagSubject } from '../subject.js';
import { SubjectLink } from './subject-link.js';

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
