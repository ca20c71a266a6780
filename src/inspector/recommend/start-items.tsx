import { useQuery } from '../api/use-query.js';
import { graphql } from '../generated/index.js';
import { Chip } from '../parts/chip.js';
import { route, setParameters } from '../route.js';
import { itemSubject } from '../subject.js';

const TITLE = graphql(`
  query Title($id: ID!) { item(id: $id) { id title } }
`);

/** Adds an item to those that the list starts from, or takes it out. */
export function setStartItem(id: string, included: boolean): void {
  const others = route
    .get()
    .parameters.getAll('item')
    .filter((other) => other !== id);
  setParameters({ item: included ? [...others, id] : others, pick: null }, 'step');
}

export function StartItems() {
  return [...new Set(route.useValue().parameters.getAll('item'))].map((id) => <StartItem key={id} id={id} />);
}

function StartItem({ id }: { id: string }) {
  const { data } = useQuery(TITLE, { id }, 'unlisted');
  return <Chip subject={itemSubject(data?.item ?? { id })} onRemove={() => setStartItem(id, false)} />;
}
