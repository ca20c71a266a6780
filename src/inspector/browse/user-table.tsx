import { useQuery } from '../api/use-query.js';
import { formatCount } from '../format.js';
import type { UserListFragment, UserWarning } from '../generated/graphql.js';
import { graphql } from '../generated/index.js';
import { Answer } from '../parts/answer.js';
import { usePager } from '../parts/pager.js';
import { SubjectLink } from '../parts/subject-link.js';
import { Table } from '../parts/table.js';
import { href } from '../route.js';
import { userSubject } from '../subject.js';

graphql(`
  fragment UserList on UserConnection {
    edges { cursor node { id degree } }
    pageInfo { hasNextPage endCursor }
    totalCount
  }
`);

const USERS = graphql(`
  query Users($search: String, $warning: UserWarning, $first: Int, $after: String) {
    users(search: $search, warning: $warning, first: $first, after: $after) { ...UserList }
  }
`);

export function UserTable(filter: { search: string; warning?: UserWarning }) {
  const { page, controls } = usePager(15, JSON.stringify(filter));
  return (
    <Answer to={useQuery(USERS, { ...filter, ...page })}>
      {({ users }) => (
        <>
          <UserRows users={users} empty="No users match" />
          {controls(users)}
        </>
      )}
    </Answer>
  );
}

export function UserRows({ users, empty }: { users: UserListFragment; empty: string }) {
  return (
    <Table
      rows={users.edges}
      empty={empty}
      columns={[
        { title: 'User', cell: ({ node }) => <SubjectLink to={userSubject(node)} /> },
        {
          title: 'Recommendations',
          style: 'optional',
          cell: ({ node }) => <a href={href('recommend', { user: node.id })}>Compare algorithms</a>,
        },
        { title: 'Items', style: 'number', cell: ({ node }) => formatCount(node.degree) },
      ]}
    />
  );
}
