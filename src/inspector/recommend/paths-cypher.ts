import fromItems from '../../../cypher/inspect/browser/paths-from-items.cypher';
import fromUser from '../../../cypher/inspect/browser/paths-from-user.cypher';
import { withLiterals } from '../cypher.js';
import { route } from '../route.js';
import { sharedValue } from '../shared-value.js';

/** The item whose paths are lit: the one that the address picks, or else the first of the list. */
export const explainedItem = sharedValue('');

export function usePathsCypher(): string {
  const { parameters } = route.useValue();
  const [user, items, item] = [parameters.get('user'), parameters.getAll('item'), explainedItem.useValue()];
  return user !== null && items.length === 0
    ? withLiterals(fromUser, { user, item })
    : withLiterals(fromItems, { items, item });
}
