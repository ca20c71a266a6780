import { useQuery } from '../api/use-query.js';
import { formatCount } from '../format.js';
import { graphql } from '../generated/index.js';
import { Answer } from '../parts/answer.js';
import { usePager } from '../parts/pager.js';
import { SubjectLink } from '../parts/subject-link.js';
import { Table } from '../parts/table.js';
import { tagSubject } from '../subject.js';

const TAGS = graphql(`
  query Tags($search: String, $first: Int, $after: String) {
    tags(search: $search, first: $first, after: $after) {
      edges { cursor itemCount node { name } }
      pageInfo { hasNextPage endCursor }
      totalCount
    }
  }
`);

export function TagTable({ search }: { search: string }) {
  const { page, controls } = usePager(15, search);
  return (
    <Answer to={useQuery(TAGS, { search, ...page })}>
      {({ tags }) => (
        <>
          <Table
            rows={tags.edges}
            empty="No tags match"
            columns={[
              { title: 'Tag', cell: ({ node }) => <SubjectLink to={tagSubject(node.name)} /> },
              { title: 'Items', style: 'number', cell: ({ itemCount }) => formatCount(itemCount) },
            ]}
          />
          {controls(tags)}
        </>
      )}
    </Answer>
  );
}
