import type { SubjectType } from '../subject.js';

/** The type's shape and colour, as the graphs have them. */
export function Mark({ type }: { type: SubjectType }) {
  return <i className="mark" data-type={type} />;
}
