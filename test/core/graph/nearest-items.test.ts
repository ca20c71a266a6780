import fc from 'fast-check';
import { expect, test } from 'vitest';
import { groupByPair } from '../../../src/core/events/event.js';
import { DEFAULT_WEIGHTING } from '../../../src/core/events/kinds.js';
import { Ledger } from '../../../src/core/events/ledger.js';
import { graphOf, SEEDED } from '../../support/random-graph.js';

/** Applies one new unit edge as the change log would bring it. */
function addEdge({ graph }, user, item) {
  const ledger = new Ledger(DEFAULT_WEIGHTING);
  const sumsOf = (nodes, id) => {
    const degree = nodes.degree[nodes.find(id)] ?? 0;
    return { degree, weightSum: degree, weightSquares: degree, activity: [], dislikers: 0 };
  };
  const [users, items] = [
    [{ id: user, sums: sumsOf(graph.users, user) }],
    [{ id: item, sums: sumsOf(graph.items, item) }],
  ];
  ledger.know({ users, items, pairs: [] });
  ledger.record(groupByPair([{ user, item, kind: 'view' }]));
  graph.apply(ledger.toChange());
}

test('repaired nearest lists give what fresh ones would', () => {
  // Enough items that lists are cut, and edges arrive beyond their ends.
  const anyEdge = fc.tuple(fc.nat(14), fc.nat(39)).map(([user, item]) => [`u${user}`, `i${item}`]);
  const anyEdges = fc.uniqueArray(anyEdge, { minLength: 150, maxLength: 260, selector: String });
  fc.assert(
    fc.property(anyEdges, fc.integer({ min: 1, max: 4 }), fc.boolean(), (edges, k, dampPopular) => {
      const request = {
        user: edges[0][0],
        algorithm: 'ITEM_CF',
        tuning: { k, dampPopular, nearestTo: 'CANDIDATE' },
        first: 99,
      };
      const live = graphOf(edges.slice(0, 100));
      for (let count = 101; count <= edges.length; count++) {
        addEdge(live, ...edges[count - 1]);
        if (count % 3 === 0)
          expect(live.recommend(request).entries).toEqual(graphOf(edges.slice(0, count)).recommend(request).entries);
      }
    }),
    { ...SEEDED, numRuns: 15 },
  );
});
