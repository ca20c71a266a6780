// The formulas as plainly as they can be written, over lists of [user, item, weight].

const sum = (values) => values.reduce((total, value) => total + value, 0);
const unique = (values) => [...new Set<string>(values)];
const itemsOf = (edges, user) => edges.filter((edge) => edge[0] === user).map((edge) => edge[1]);
const usersOf = (edges, item) => edges.filter((edge) => edge[1] === item).map((edge) => edge[0]);
const weightOf = (edges, user, item) => edges.find((edge) => edge[0] === user && edge[1] === item)?.[2] ?? 0;
const allItems = (edges) => unique(edges.map((edge) => edge[1]));
const allUsers = (edges) => unique(edges.map((edge) => edge[0]));
const positive = (ids, score) =>
  new Map<string, number>(ids.map((id) => [id, score(id)]).filter(([, value]) => value > 0));

function nearest(ids, similarity, k) {
  const order = ([a, x], [b, y]) => (Math.abs(x - y) > 1e-12 ? y - x : a < b ? -1 : 1);
  return new Map([...positive(ids, similarity)].sort(order).slice(0, k));
}

function cosine(a, b, count = (_shared) => 1) {
  return sum(a.filter((each) => b.includes(each)).map(count)) / Math.sqrt(a.length * b.length) || 0;
}

export function similarUsers(edges, user, k, dampPopular = false) {
  const count = dampPopular ? (item) => 1 / Math.log(1 + usersOf(edges, item).length) : undefined;
  const others = allUsers(edges).filter((other) => other !== user);
  return nearest(others, (other) => cosine(itemsOf(edges, user), itemsOf(edges, other), count), k);
}

export function userCf(edges, user, { k, dampPopular }) {
  const neighbors = [...similarUsers(edges, user, k, dampPopular)];
  return positive(allItems(edges), (item) => sum(neighbors.map(([other, w]) => w * weightOf(edges, other, item))));
}

export function itemCf(edges, user, { k, dampPopular, normalize, nearestTo }) {
  const count = dampPopular ? (other) => 1 / Math.log(1 + itemsOf(edges, other).length) : undefined;
  const lists = new Map(
    allItems(edges).map((item) => {
      const others = allItems(edges).filter((other) => other !== item);
      return [item, nearest(others, (other) => cosine(usersOf(edges, item), usersOf(edges, other), count), k)];
    }),
  );
  const w = (owner, other) =>
    (lists.get(owner).get(other) ?? 0) / (normalize ? Math.max(1e-99, ...lists.get(owner).values()) : 1);
  return positive(allItems(edges), (item) =>
    sum(
      itemsOf(edges, user).map(
        (held) => weightOf(edges, user, held) * (nearestTo === 'HISTORY' ? w(held, item) : w(item, held)),
      ),
    ),
  );
}

export function social(edges, follows, user) {
  const friends = follows.filter((follow) => follow.user === user).map((follow) => follow.followee);
  const trust = (friend) => 1 + cosine(itemsOf(edges, user), itemsOf(edges, friend));
  return positive(allItems(edges), (item) =>
    sum(friends.map((friend) => trust(friend) * weightOf(edges, friend, item))),
  );
}

export function content(edges, catalog, user) {
  const tagged = catalog.filter((item) => item.tagWeights.length > 0);
  const tags = unique(tagged.flatMap((item) => item.tagWeights.map(({ name }) => name)));
  const tf = (id, tag) =>
    tagged.find((item) => item.id === id)?.tagWeights.find(({ name }) => name === tag)?.weight ?? 0;
  const idf = (tag) => Math.log(1 + tagged.length / tagged.filter((item) => tf(item.id, tag) > 0).length);
  const unit = (vector) => vector.map((value) => value / Math.hypot(...vector) || 0);
  const vectorOf = (id) => unit(tags.map((tag) => tf(id, tag) * idf(tag)));
  const profile = unit(
    tags.map((_, at) => sum(itemsOf(edges, user).map((id) => weightOf(edges, user, id) * vectorOf(id)[at]))),
  );
  return positive(
    tagged.map((item) => item.id),
    (id) => sum(vectorOf(id).map((value, at) => value * profile[at])),
  );
}

export function popular(edges) {
  return positive(allItems(edges), (item) => usersOf(edges, item).length);
}

/** Rounds of p = (1 - alpha) s + alpha Mᵀ p from p = s, where s is even over `start`. Ids must not be shared by users and items. */
export function walk(edges, start, alpha, steps) {
  const total = new Map();
  for (const [user, item, weight] of edges)
    for (const node of [user, item]) total.set(node, (total.get(node) ?? 0) + weight);
  let p = new Map<string, number>(start.map((node) => [node, 1 / start.length]));
  for (let step = 0; step < steps; step++) {
    const next = new Map<string, number>(start.map((node) => [node, (1 - alpha) / start.length]));
    const move = (from, to, weight) =>
      next.set(to, (next.get(to) ?? 0) + (alpha * (p.get(from) ?? 0) * weight) / total.get(from));
    for (const [user, item, weight] of edges) {
      move(user, item, weight);
      move(item, user, weight);
    }
    p = next;
  }
  return p;
}
