import { formatDay, formatMoment } from '../format.js';

export function When({ at }: { at?: string | null }) {
  if (!at) return <span className="muted">undated</span>;
  return (
    <time className="muted" dateTime={at} title={formatMoment(at)}>
      {formatDay(at)}
    </time>
  );
}
