import { isVisible } from '../catalog/item.js';
import type { Graph } from '../graph/graph.js';
import type { Nodes } from '../graph/nodes.js';
import { need, type Scratch, type Work } from '../graph/work.js';
import { topK } from '../ranking/top-k.js';
import { inSlices } from './in-slices.js';
import { type ListPage, type PageRequest, Paging, type Place } from './paging.js';
import { NO_MATCH, searchFor } from './search.js';
import { ITEM_CHECKS, type ItemWarning, USER_CHECKS, type UserWarning } from './warnings.js';

export interface NodeListRequest extends PageRequest {
  readonly search?: string | null;
  /** Default DEGREE. */
  readonly orderBy?: 'DEGREE' | 'ID' | null;
}

export interface UserListRequest extends NodeListRequest {
  readonly warning?: UserWarning | null;
}

export interface ItemListRequest extends NodeListRequest {
  readonly tag?: string | null;
  readonly warning?: ItemWarning | null;
}

/** Its key is the node's id. */
export interface ListedNode extends Place {
  readonly degree: number;
}

type NodeList = Work<ListPage<ListedNode>>;

/** The time at which an item must be visible to count, or null for a caller who sees every item. */
export type VisibleAt = number | null;

export function listUsers(graph: Graph, scratch: Scratch, request: UserListRequest): NodeList {
  const { users } = graph;
  const check = request.warning ? USER_CHECKS[request.warning] : undefined;
  const accept = (user: number) => !check || check.applies(graph, user);
  return listNodes(scratch, request, { nodes: users, candidates: users.all, degree: users.degree, accept });
}

export function* listFollowed(graph: Graph, scratch: Scratch, id: string, request: PageRequest): NodeList {
  const { users, followedByUser } = graph;
  const user = users.find(id);
  if (user >= 0) yield* need(followedByUser, [user]);
  const candidates = user < 0 ? new Int32Array() : followedByUser.targetsOf(user).slice();
  return yield* listNodes(scratch, { ...request, orderBy: 'ID' }, { nodes: users, candidates, degree: users.degree });
}

export function listItems(graph: Graph, scratch: Scratch, request: ItemListRequest, visibleAt: VisibleAt): NodeList {
  const { items, catalog } = graph;
  const check = request.warning ? ITEM_CHECKS[request.warning] : undefined;
  let candidates = items.all;
  if (request.tag != null) {
    const tag = catalog.tags.find(request.tag);
    candidates = tag < 0 ? new Int32Array() : catalog.itemsOfTag.targetsOf(tag).slice();
  }
  return listNodes(scratch, request, {
    nodes: items,
    candidates,
    degree: items.degree,
    title: (item) => catalog.details(item).title,
    accept: (item) =>
      (visibleAt === null || isVisible(catalog.details(item), visibleAt)) && (!check || check.applies(graph, item)),
  });
}

/** A tag's degree is the number of its items that the caller sees. */
export function* listTags(graph: Graph, scratch: Scratch, request: NodeListRequest, visibleAt: VisibleAt): NodeList {
  const { catalog } = graph;
  const degree = scratch.dense(catalog.tags);
  degree.set(catalog.itemsOfTag.lengths);
  if (visibleAt !== null) {
    yield* inSlices(graph.items.all, (slice) => {
      for (const item of slice) {
        if (isVisible(catalog.details(item), visibleAt)) continue;
        for (const tag of catalog.tagsOfItem.targetsOf(item)) degree[tag]--;
      }
    });
  }
  const accept = (tag: number) => degree[tag] > 0;
  return yield* listNodes(scratch, request, { nodes: catalog.tags, candidates: catalog.tags.all, degree, accept });
}

interface Source {
  readonly nodes: Nodes;
  readonly candidates: Int32Array;
  readonly degree: Float64Array;
  readonly title?: (node: number) => string | null;
  readonly accept?: (node: number) => boolean;
}

/** A closer match outranks any degree, and the sum stays within the ten digits that `topK` compares. */
const RANK_PER_GRADE = 1e9;

function* listNodes(scratch: Scratch, request: NodeListRequest, source: Source): NodeList {
  const { nodes, candidates, degree, title, accept } = source;
  const { ids } = nodes;
  const paging = new Paging(request);
  const search = searchFor(request.search);
  const ranks = scratch.dense(nodes);
  let best: Int32Array = new Int32Array();
  let totalCount = 0;
  yield* inSlices(candidates, (slice) => {
    const contenders = Array.from(best);
    for (const node of slice) {
      const grade = ids[node] === '' || accept?.(node) === false ? NO_MATCH : search(ids[node], title?.(node));
      if (grade === NO_MATCH) continue;
      totalCount++;
      ranks[node] = request.orderBy === 'ID' ? 0 : grade * RANK_PER_GRADE + degree[node];
      if (paging.isAhead({ rank: ranks[node], key: ids[node] })) contenders.push(node);
    }
    best = topK(Int32Array.from(contenders), ranks, ids, paging.wanted, undefined, NO_MATCH);
  });
  // A node may have been deleted, or an item hidden, while the work was paused.
  const standing = best.filter((node) => ids[node] !== '' && accept?.(node) !== false);
  const entries = Array.from(standing, (node) => ({ rank: ranks[node], key: ids[node], degree: degree[node] }));
  return { ...paging.page(entries, totalCount), hasNextPage: best.length > paging.first };
}
