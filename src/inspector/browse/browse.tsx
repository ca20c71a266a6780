import type { ReactNode } from 'react';
import itemsCypher from '../../../cypher/inspect/browser/items.cypher';
import tagsCypher from '../../../cypher/inspect/browser/tags.cypher';
import usersCypher from '../../../cypher/inspect/browser/users.cypher';
import { withLiterals } from '../cypher.js';
import type { ItemWarning, UserWarning } from '../generated/graphql.js';
import { PageHeader } from '../parts/page-header.js';
import { SearchBox } from '../parts/search-box.js';
import { href, route, setParameters } from '../route.js';
import { ItemTable } from './item-table.js';
import { TagTable } from './tag-table.js';
import { UserTable } from './user-table.js';

const USER_WARNINGS: Record<UserWarning, string> = { ONE_ITEM: 'With one item', NO_ITEMS: 'With no positive event' };
const ITEM_WARNINGS: Record<ItemWarning, string> = {
  NO_TITLE: 'Without a title',
  NO_TAGS: 'Without tags',
  NO_USERS: 'Without users',
  HUB: 'With too many users to expand',
};

export function BrowseItems() {
  return (
    <Browse cypher={itemsCypher} warnings={ITEM_WARNINGS}>
      {(search, warning) => <ItemTable search={search} warning={warning} />}
    </Browse>
  );
}

export function BrowseUsers() {
  return (
    <Browse cypher={usersCypher} warnings={USER_WARNINGS}>
      {(search, warning) => <UserTable search={search} warning={warning} />}
    </Browse>
  );
}

export function BrowseTags() {
  return <Browse cypher={tagsCypher}>{(search) => <TagTable search={search} />}</Browse>;
}

interface BrowseProps<Warning extends string> {
  cypher: string;
  warnings?: Record<Warning, string>;
  children: (search: string, warning?: Warning) => ReactNode;
}

function Browse<Warning extends string>({ cypher, warnings, children }: BrowseProps<Warning>) {
  const { view, parameters } = route.useValue();
  const search = parameters.get('search') ?? '';
  const choices = Object.entries(warnings ?? {}) as [Warning, string][];
  const warning = choices.find(([name]) => name === parameters.get('warning'))?.[0];
  return (
    <>
      <PageHeader
        title="Explore"
        below="Open anything to see the graph around it."
        cypher={withLiterals(cypher, { search })}
      />
      <section className="card browse">
        <header>
          <nav className="segments" aria-label="Lists">
            {['items', 'users', 'tags'].map((list) => (
              <a key={list} href={href(list, { search })} aria-current={list === view ? 'page' : undefined}>
                {list}
              </a>
            ))}
          </nav>
          <SearchBox label={`Filter ${view}`} value={search} onChange={(text) => setParameters({ search: text })} />
          {warnings && (
            <select
              aria-label="Only those"
              value={warning ?? ''}
              onChange={({ target }) => setParameters({ warning: target.value })}
            >
              <option value="">All {view}</option>
              {choices.map(([name, label]) => (
                <option key={name} value={name}>
                  {label}
                </option>
              ))}
            </select>
          )}
        </header>
        {children(search, warning)}
      </section>
    </>
  );
}
