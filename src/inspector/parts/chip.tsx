import type { Subject } from '../subject.js';
import { IconButton } from './icon.js';
import { Mark } from './mark.js';
import { SubjectLink } from './subject-link.js';

export function Chip({ subject, onRemove }: { subject: Subject; onRemove: () => void }) {
  return (
    <span className="chip">
      <Mark type={subject.type} />
      <SubjectLink to={subject} />
      <IconButton icon="close" label={`Remove ${subject.label}`} onClick={onRemove} />
    </span>
  );
}
