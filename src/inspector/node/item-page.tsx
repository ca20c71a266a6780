import cypher from '../../../cypher/inspect/browser/item.cypher';
import { useQuery } from '../api/use-query.js';
import { counted, formatMoment, formatScore } from '../format.js';
import type { ItemQuery } from '../generated/graphql.js';
import { graphql } from '../generated/index.js';
import { Answer } from '../parts/answer.js';
import { Card } from '../parts/card.js';
import { usePager } from '../parts/pager.js';
import { SubjectLink } from '../parts/subject-link.js';
import { Table } from '../parts/table.js';
import { Tags } from '../parts/tags.js';
import { href } from '../route.js';
import { itemSubject, userSubject } from '../subject.js';
import { NodePage } from './node-page.js';
import { When } from './when.js';

const ITEM = graphql(`
  query Item($id: ID!) {
    item(id: $id) { id title tags degree properties hidden availableFrom availableUntil }
  }
`);

const ITEM_USERS = graphql(`
  query ItemUsers($id: ID!, $first: Int, $after: String) {
    item(id: $id) {
      users(first: $first, after: $after) {
        edges { cursor weight lastAt kinds node { id } }
        pageInfo { hasNextPage endCursor }
        totalCount
      }
    }
  }
`);

export function ItemPage({ id }: { id: string }) {
  const query = useQuery(ITEM, { id });
  const item = query.data?.item;
  const found = item && {
    facts: (
      <>
        {counted(item.degree, 'user')} {item.hidden && <span className="badge">hidden</span>}
        <Tags names={item.tags} most={12} />
      </>
    ),
    action: (
      <a className="button primary" href={href('recommend', { item: id })}>
        Similar items
      </a>
    ),
  };
  return (
    <NodePage subject={itemSubject(item ?? { id })} cypher={cypher} query={query} found={found}>
      {item && <Properties {...item} />}
      <Users id={id} />
    </NodePage>
  );
}

function Properties({ properties, availableFrom, availableUntil }: NonNullable<ItemQuery['item']>) {
  const entries = Object.entries(properties ?? {});
  if (availableFrom) entries.push(['Available from', formatMoment(availableFrom)]);
  if (availableUntil) entries.push(['Available until', formatMoment(availableUntil)]);
  if (entries.length === 0) return null;
  return (
    <Card title="Properties">
      <dl className="properties">
        {entries.map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{typeof value === 'string' ? value : JSON.stringify(value)}</dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}

function Users({ id }: { id: string }) {
  const { page, controls } = usePager(10);
  return (
    <Card title="Users" note="The heaviest edge first.">
      <Answer to={useQuery(ITEM_USERS, { id, ...page })}>
        {({ item }) =>
          item && (
            <>
              <Table
                rows={item.users.edges}
                empty="No users yet"
                columns={[
                  { title: 'User', cell: ({ node }) => <SubjectLink to={userSubject(node)} /> },
                  {
                    title: 'Events',
                    cell: ({ kinds }) => (
                      <span className="muted" title={kinds.join(', ')}>
                        {kinds.join(', ')}
                      </span>
                    ),
                  },
                  { title: 'Latest', style: 'number', cell: ({ lastAt }) => <When at={lastAt} /> },
                  { title: 'Weight', style: 'number', cell: ({ weight }) => formatScore(weight) },
                ]}
              />
              {controls(item.users)}
            </>
          )
        }
      </Answer>
    </Card>
  );
}
