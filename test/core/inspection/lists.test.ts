import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { PAUSE, Scratch } from '../../../src/core/graph/work.js';
import { EventList } from '../../../src/core/inspection/event-list.js';
import { listItems, listTags, listUsers } from '../../../src/core/inspection/lists.js';
import { MemoryGraph } from '../../../src/core/memory-graph.js';
import { anyEdges, edgesOf, graphOf, SEEDED } from '../../support/random-graph.js';

const users = (memory, request) => memory.run((graph, scratch) => listUsers(graph, scratch, request));
const items = (memory, request, at = null) => memory.run((graph, scratch) => listItems(graph, scratch, request, at));
const keys = (page) => page.entries.map(({ key }) => key);

function everyPage(read, first) {
  const entries = [];
  for (let page = read({ first }); ; page = read({ first, after: entries.at(-1).cursor })) {
    entries.push(...page.entries);
    if (!page.hasNextPage) return { entries, totalCount: page.totalCount };
  }
}

describe('lists of nodes', () => {
  it('pages through every user once, by degree and then by id', () => {
    const property = fc.property(anyEdges, fc.integer({ min: 1, max: 5 }), (edges, first) => {
      const degree = (id) => edges.filter(([user]) => user === id).length;
      const byId = [...new Set(edges.map(([user]) => user))].sort();
      const memory = graphOf(edges);
      const listed = everyPage((page) => users(memory, page), first);
      expect(keys(listed)).toEqual(byId.toSorted((a, b) => degree(b) - degree(a)));
      expect(listed.totalCount).toBe(byId.length);
      expect(keys(everyPage((page) => users(memory, { ...page, orderBy: 'ID' }), first))).toEqual(byId);
    });
    fc.assert(property, SEEDED);
  });

  it('pauses on a long list, and loses nothing from one slice to the next', () => {
    const ids = Array.from({ length: 20_000 }, (_, n) => `u${(n * 7919) % 20_000}`);
    const memory = new MemoryGraph({ events: ids.map((user) => ({ user, item: 'i' })) });
    const pauses = [...listUsers(memory.graph, new Scratch(), {})].filter((step) => step === PAUSE);
    expect(pauses.length).toBeGreaterThan(3);
    expect(keys(users(memory, { first: 50, after: '1:u5' }))).toEqual(
      ids
        .filter((id) => id > 'u5')
        .sort()
        .slice(0, 50),
    );
  });

  it('leaves out deleted nodes', () => {
    const memory = graphOf(edgesOf({ A: 'a', B: 'a' }));
    memory.graph.apply({ deletedUsers: ['A'] });
    expect(users(memory, {})).toMatchObject({ totalCount: 1, entries: [{ key: 'B' }] });
  });

  it('names a bad cursor or page size', () => {
    const memory = graphOf([]);
    expect(() => users(memory, { after: 'abc' })).toThrow('after: expected a cursor from an earlier page, got "abc".');
    expect(() => users(memory, { first: 1001 })).toThrow('first: expected at most 1000');
  });
});

describe('search', () => {
  const titles = {
    1: 'Matrix, The (1999)',
    2: 'Animatrix',
    3: 'Amélie',
    4: 'Matrix',
    5: '千と千尋の神隠し',
    14: 'a.*(b',
  };
  const memory = graphOf(edgesOf({ A: '12', B: '2' }), {
    items: Object.entries(titles).map(([id, title]) => ({ id, title })),
  });

  it.each([
    ['matrix', ['4', '1', '2']],
    ['  the MATRIX ', ['1']],
    ['amelie', ['3']],
    ['AME\u0301LIE', ['3']],
    ['神隠し', ['5']],
    ['.*(', ['14']],
    ['4', ['4', '14']],
    ['matrix amelie', []],
  ])('finds %j, the closest match first', (search, found) => {
    expect(keys(everyPage((page) => items(memory, { ...page, search }), 1))).toEqual(found);
  });
});

describe('what a user token sees', () => {
  const memory = new MemoryGraph({
    now: 100,
    items: [
      { id: 'open', tags: ['shared'] },
      { id: 'hidden', tags: ['shared', 'secret'], hidden: true },
      { id: 'soon', tags: ['secret'], availableFrom: 200 },
    ],
  });
  const tags = (at) => memory.run((graph, scratch) => listTags(graph, scratch, {}, at)).entries;

  it('holds no hidden or unavailable item, not even in a count', () => {
    expect(items(memory, {}, 100)).toMatchObject({ totalCount: 1, entries: [{ key: 'open' }] });
    expect(items(memory, { tag: 'secret' }, 100).totalCount).toBe(0);
    expect(tags(100)).toMatchObject([{ key: 'shared', degree: 1 }]);
    expect(tags(null)).toMatchObject([
      { key: 'secret', degree: 2 },
      { key: 'shared', degree: 2 },
    ]);
  });
});

it('pages through events once each, newest first, however many share a time', () => {
  const anyEvent = fc.record({
    item: fc.constantFrom('a', 'b', 'c'),
    kind: fc.constantFrom('view', 'like'),
    at: fc.constantFrom(undefined, -5, 0, 7, 1e12),
    value: fc.constantFrom(undefined, 2, 3),
  });
  const anyEvents = fc.uniqueArray(anyEvent, { selector: JSON.stringify, maxLength: 60, size: 'max' });
  const property = fc.property(anyEvents, fc.integer({ min: 1, max: 4 }), (events, first) => {
    const { entries, totalCount } = everyPage((page) => {
      const list = new EventList('u', page);
      for (const event of events) list.add(event.item, [event]);
      return list.page;
    }, first);
    const times = (some) => some.map(({ at }) => at ?? -1e15);
    const listed = entries.map(({ event }) => event);
    expect(new Set(listed).size).toBe(events.length);
    expect(times(listed)).toEqual(times(events).sort((a, b) => b - a));
    expect(totalCount).toBe(events.length);
  });
  fc.assert(property, SEEDED);
});
