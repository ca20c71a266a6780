import { useQuery } from '../api/use-query.js';
import { formatCount } from '../format.js';
import type { ItemWarning } from '../generated/graphql.js';
import { graphql } from '../generated/index.js';
import { Answer } from '../parts/answer.js';
import { usePager } from '../parts/pager.js';
import { SubjectLink } from '../parts/subject-link.js';
import { Table } from '../parts/table.js';
import { Tags } from '../parts/tags.js';
import { itemSubject } from '../subject.js';

const ITEMS = graphql(`
  query Items($search: String, $tag: String, $warning: ItemWarning, $first: Int, $after: String) {
    items(search: $search, tag: $tag, warning: $warning, first: $first, after: $after) {
      edges { cursor node { id title tags degree hidden } }
      pageInfo { hasNextPage endCursor }
      totalCount
    }
  }
`);

export function ItemTable(filter: { search?: string; tag?: string; warning?: ItemWarning }) {
  const { page, controls } = usePager(15, JSON.stringify(filter));
  return (
    <Answer to={useQuery(ITEMS, { ...filter, ...page })}>
      {({ items }) => (
        <>
          <Table
            rows={items.edges}
            empty="No items match"
            columns={[
              {
                title: 'Item',
                cell: ({ node }) => (
                  <>
                    <SubjectLink to={itemSubject(node)} /> {node.hidden && <span className="badge">hidden</span>}
                  </>
                ),
              },
              { title: 'Id', style: 'optional', cell: ({ node }) => <code>{node.id}</code> },
              { title: 'Tags', style: 'optional', cell: ({ node }) => <Tags names={node.tags} most={4} /> },
              { title: 'Users', style: 'number', cell: ({ node }) => formatCount(node.degree) },
            ]}
          />
          {controls(items)}
        </>
      )}
    </Answer>
  );
}
