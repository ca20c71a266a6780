import { stepSubject } from '../api/path-step.js';
import type { WhyFragment } from '../generated/graphql.js';
import { edgeKey, type Picture, type PictureEdge, type PictureNode } from '../graph/picture.js';

const CAPTIONS = ['User', 'Starting from', 'By way of', 'Leading to'];
const LAST = CAPTIONS.length - 1;
const FOLLOWS = {
  key: 'follows',
  subject: { type: 'User', id: '', label: 'follows' },
  layer: 1,
  waypoint: true,
} as const;

/** The paths of some reasons, of which those that are `lit` stand out. The items that they end at keep their order. */
export function pathPicture(reasons: readonly { reason: WhyFragment; lit: boolean }[]): Picture {
  const nodes = new Map<string, PictureNode & { layer: number }>();
  const edges = new Map<string, PictureEdge>();
  const total = reasons.reduce((sum, { reason, lit }) => sum + (lit ? Math.abs(reason.contribution) : 0), 0) || 1;
  reasons.forEach(({ reason: { path, contribution }, lit }, index) => {
    const keys = path.map((step, position) => {
      const subject = stepSubject(step);
      // Paths differ in length, so a step's part is told from the end: the item, what leads to it, what leads to that.
      const layer = position === 0 && subject.type === 'User' ? 0 : Math.max(1, LAST + 1 - path.length + position);
      const key = `${layer} ${subject.type} ${subject.id === '' ? index : `#${subject.id}`}`;
      nodes.set(key, { key, subject, layer, lit: lit || nodes.get(key)?.lit });
      return key;
    });
    // A follow skips the column of items, and must not seem to run through one of them.
    if (path[0]?.__typename === 'User' && path.length === 3) {
      nodes.set(FOLLOWS.key, { ...FOLLOWS, lit: lit || nodes.get(FOLLOWS.key)?.lit });
      keys.splice(1, 0, FOLLOWS.key);
    }
    keys.slice(1).forEach((target, position) => {
      const edge = { source: keys[position], target, lit, strength: lit ? Math.abs(contribution) / total : 0 };
      const known = edges.get(edgeKey(edge));
      edges.set(edgeKey(edge), { ...edge, lit: lit || known?.lit, strength: edge.strength + (known?.strength ?? 0) });
    });
  });
  const used = [...new Set(Array.from(nodes.values(), ({ layer }) => layer))].sort();
  return {
    form: 'paths',
    nodes: Array.from(nodes.values(), (node) => ({ ...node, layer: used.indexOf(node.layer) })),
    edges: [...edges.values()],
    captions: used.map((layer) => CAPTIONS[layer]),
  };
}
