import { formatCount, formatShare } from '../format.js';
import type { WarningFragment } from '../generated/graphql.js';
import { graphql } from '../generated/index.js';
import { Card } from '../parts/card.js';
import { Empty } from '../parts/empty.js';
import { Icon } from '../parts/icon.js';
import { href } from '../route.js';

graphql(`
  fragment Warning on DataWarning { title effect count share userWarning itemWarning }
`);

export function WarningsCard({ warnings }: { warnings: readonly WarningFragment[] }) {
  return (
    <Card title="Data health" note="What weakens recommendations.">
      {warnings.length === 0 && (
        <Empty title="Nothing to warn about" icon="check">
          Every user has several items, and every item has a title, tags and users.
        </Empty>
      )}
      <ul className="warnings">
        {warnings.map(({ title, effect, count, share, userWarning, itemWarning }) => (
          <li key={title}>
            <a href={href(userWarning ? 'users' : 'items', { warning: userWarning ?? itemWarning })}>
              <Icon name="warning" />
              <span>
                <strong>{title}</strong>
                <small>{effect}</small>
              </span>
              <span>
                <b>{formatCount(count)}</b>
                <small>{formatShare(share)}</small>
              </span>
            </a>
          </li>
        ))}
      </ul>
    </Card>
  );
}
