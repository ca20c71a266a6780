import { useState } from 'react';
import { useQuery } from '../api/use-query.js';
import type { Algorithm } from '../generated/graphql.js';
import { graphql } from '../generated/index.js';
import { Answer } from '../parts/answer.js';
import { Chip } from '../parts/chip.js';
import { Empty } from '../parts/empty.js';
import { Mark } from '../parts/mark.js';
import { PageHeader } from '../parts/page-header.js';
import { Picker } from '../parts/picker.js';
import { href, route, setParameters } from '../route.js';
import { itemSubject, type Subject, userSubject } from '../subject.js';
import { ALGORITHM_NAMES, ALGORITHMS } from './algorithms.js';
import { Filters } from './filters.js';
import { ListCard } from './list-card.js';
import { usePathsCypher } from './paths-cypher.js';
import { StartItems, setStartItem } from './start-items.js';

const SUGGESTIONS = graphql(`
  query Suggestions {
    users(first: 5) { edges { node { id } } }
    items(first: 5) { edges { node { id title } } }
  }
`);

const USUAL: readonly Algorithm[] = ['AUTO', 'PERSONAL_RANK', 'ITEM_CF'];

/** Several algorithms side by side. */
export function Compare() {
  const { parameters } = route.useValue();
  const [panel, setPanel] = useState<HTMLElement | null>(null);
  const user = parameters.get('user');
  const chosen = ALGORITHM_NAMES.filter((name) => parameters.getAll('algorithm').includes(name));
  const shown = chosen.length > 0 ? chosen : USUAL;
  const lit = shown.find((name) => name === parameters.get('by')) ?? shown[0];
  const toggle = (name: Algorithm) => {
    const next = shown.includes(name) ? shown.filter((other) => other !== name) : [...shown, name];
    if (next.length > 0) setParameters({ algorithm: next });
  };
  const setUser = (id: string | null) => setParameters({ user: id, pick: null }, 'step');
  const start = ({ type, id }: Subject) => (type === 'User' ? setUser(id) : setStartItem(id, true));
  return (
    <>
      <PageHeader title="Recommend" cypher={usePathsCypher()}>
        {user !== null && <Chip subject={userSubject({ id: user })} onRemove={() => setUser(null)} />}
        <StartItems />
        <Picker label="For a user or an item" types={['User', 'Item']} onPick={start} />
      </PageHeader>
      {user === null && !parameters.has('item') ? (
        <Suggestions />
      ) : (
        <>
          <div className="card toolbar">
            <span>Algorithms</span>
            <div className="row">
              {ALGORITHM_NAMES.map((name) => (
                <button
                  type="button"
                  className="toggle"
                  key={name}
                  title={ALGORITHMS[name].summary}
                  aria-pressed={shown.includes(name)}
                  onClick={() => toggle(name)}
                >
                  {name}
                </button>
              ))}
            </div>
            <span>Filters</span>
            <div className="row">
              <Filters />
            </div>
          </div>
          <div className="workbench">
            <div className="lists">
              {shown.map((name) => (
                <ListCard key={name} algorithm={name} panel={name === lit ? panel : null} />
              ))}
            </div>
            <div className="panel" ref={setPanel} />
          </div>
        </>
      )}
    </>
  );
}

function Suggestions() {
  return (
    <div className="card">
      <Answer to={useQuery(SUGGESTIONS, {})}>
        {({ users, items }) => (
          <Empty title="Choose a user or an item">
            <p>See what each algorithm makes of them, and the paths behind every entry.</p>
            {[users.edges.map(({ node }) => userSubject(node)), items.edges.map(({ node }) => itemSubject(node))].map(
              (subjects) =>
                subjects.length > 0 && (
                  <div className="row" key={subjects[0].type}>
                    {subjects.map(({ type, id, label }) => (
                      <a className="button" key={id} href={href('recommend', { [type.toLowerCase()]: id })}>
                        <Mark type={type} /> <span className="subject">{label}</span>
                      </a>
                    ))}
                  </div>
                ),
            )}
          </Empty>
        )}
      </Answer>
    </div>
  );
}
