import { useState } from 'react';
import { useQuery } from '../api/use-query.js';
import { graphql } from '../generated/index.js';
import { Answer } from '../parts/answer.js';
import { Card } from '../parts/card.js';
import { Empty } from '../parts/empty.js';
import { PageHeader } from '../parts/page-header.js';
import { SearchBox } from '../parts/search-box.js';
import { href, route } from '../route.js';
import { itemSubject } from '../subject.js';
import { ListCard } from './list-card.js';
import { usePathsCypher } from './paths-cypher.js';
import { StartItems, setStartItem } from './start-items.js';

const SHELF = graphql(`
  query Shelf($search: String) { items(search: $search, first: 18) { edges { node { id title tags } } } }
`);

/** The clicked items go to the API as `items`, in place of a history, so nothing is written. */
export function Visitor() {
  const visited = route.useValue().parameters.getAll('item');
  const [panel, setPanel] = useState<HTMLElement | null>(null);
  return (
    <>
      <PageHeader
        title="Play a visitor"
        below="Click a few items and watch the list follow. Nothing is written to the graph."
        cypher={usePathsCypher()}
      >
        {visited.length > 0 && (
          <a className="button" href={href('recommend', { item: visited })}>
            Compare algorithms
          </a>
        )}
      </PageHeader>
      <section className="card toolbar" aria-label="This visit">
        <span>This visit</span>
        <div className="row">
          {visited.length === 0 && (
            <span className="muted">No clicks yet, so this is the list that a stranger gets.</span>
          )}
          <StartItems />
          {visited.length > 0 && (
            <a className="button quiet" href={href('visitor')}>
              Start over
            </a>
          )}
        </div>
      </section>
      <div className="workbench">
        <div className="lists">
          <Shelf visited={visited} />
          <ListCard algorithm="AUTO" panel={panel} onAdd={(id) => setStartItem(id, true)} />
        </div>
        <div className="panel" ref={setPanel} />
      </div>
    </>
  );
}

function Shelf({ visited }: { visited: readonly string[] }) {
  const [search, setSearch] = useState('');
  return (
    <Card title="Catalogue" className="shelf">
      <SearchBox label="Find an item" value={search} onChange={setSearch} />
      <Answer to={useQuery(SHELF, { search })}>
        {({ items: { edges } }) =>
          edges.length === 0 ? (
            <Empty title="No items match" icon="search" />
          ) : (
            <div className="goods">
              {edges.map(({ node }) => {
                const { id, label } = itemSubject(node);
                const clicked = visited.includes(id);
                return (
                  <button
                    type="button"
                    key={id}
                    title={label}
                    aria-pressed={clicked}
                    onClick={() => setStartItem(id, !clicked)}
                  >
                    <strong>{label}</strong>
                    <small>{node.tags.slice(0, 3).join(', ')}</small>
                  </button>
                );
              })}
            </div>
          )
        }
      </Answer>
    </Card>
  );
}
