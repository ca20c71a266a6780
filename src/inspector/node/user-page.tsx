import cypher from '../../../cypher/inspect/browser/user.cypher';
import { useQuery } from '../api/use-query.js';
import { UserRows } from '../browse/user-table.js';
import { counted } from '../format.js';
import { graphql } from '../generated/index.js';
import { Answer } from '../parts/answer.js';
import { Card } from '../parts/card.js';
import { usePager } from '../parts/pager.js';
import { SubjectLink } from '../parts/subject-link.js';
import { Table } from '../parts/table.js';
import { href } from '../route.js';
import { itemSubject, userSubject } from '../subject.js';
import { NodePage } from './node-page.js';
import { When } from './when.js';

const USER = graphql(`
  query User($id: ID!) { user(id: $id) { degree following(first: 0) { totalCount } } }
`);

const HISTORY = graphql(`
  query History($id: ID!, $first: Int, $after: String) {
    user(id: $id) {
      events(first: $first, after: $after) {
        edges { cursor node { kind value at retract item { id title } } }
        pageInfo { hasNextPage endCursor }
        totalCount
      }
    }
  }
`);

const FOLLOWING = graphql(`
  query Following($id: ID!, $first: Int, $after: String) {
    user(id: $id) { following(first: $first, after: $after) { ...UserList } }
  }
`);

export function UserPage({ id }: { id: string }) {
  const query = useQuery(USER, { id });
  const user = query.data?.user;
  const followed = user?.following.totalCount ?? 0;
  const found = user && {
    facts: `${counted(user.degree, 'item')}${followed > 0 ? ` · follows ${counted(followed, 'user')}` : ''}`,
    action: (
      <a className="button primary" href={href('recommend', { user: id })}>
        Recommend for this user
      </a>
    ),
  };
  return (
    <NodePage subject={userSubject({ id })} cypher={cypher} query={query} found={found}>
      <History id={id} />
      {followed > 0 && <Following id={id} />}
    </NodePage>
  );
}

function History({ id }: { id: string }) {
  const { page, controls } = usePager(14);
  return (
    <Card title="History" note="Newest first.">
      <Answer to={useQuery(HISTORY, { id, ...page })}>
        {({ user }) =>
          user && (
            <>
              <Table
                rows={user.events.edges}
                empty="No events yet"
                columns={[
                  { title: 'Item', cell: ({ node }) => node.item && <SubjectLink to={itemSubject(node.item)} /> },
                  {
                    title: 'Event',
                    style: 'tight',
                    cell: ({ node: { kind, value, retract } }) => (
                      <span className="badge" data-kind={retract ? undefined : kind}>
                        {retract && 'undo '}
                        {kind} {value}
                      </span>
                    ),
                  },
                  { title: 'When', style: 'number', cell: ({ node }) => <When at={node.at} /> },
                ]}
              />
              {controls(user.events)}
            </>
          )
        }
      </Answer>
    </Card>
  );
}

function Following({ id }: { id: string }) {
  const { page, controls } = usePager(8);
  return (
    <Card title="Follows">
      <Answer to={useQuery(FOLLOWING, { id, ...page })}>
        {({ user }) =>
          user && (
            <>
              <UserRows users={user.following} empty="Nobody" />
              {controls(user.following)}
            </>
          )
        }
      </Answer>
    </Card>
  );
}
