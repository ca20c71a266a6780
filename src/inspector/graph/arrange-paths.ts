import type { Position } from 'cytoscape';
import type { Picture } from './picture.js';

export const ROW_GAP = 35;

/** The width of a node, and the distance from one column to the next, that fill a canvas of this width over height. */
export function columnsOf({ nodes, captions = [] }: Picture, aspect: number): { width: number; pitch: number } {
  const rows = Math.max(...captions.map((_, layer) => nodes.filter((node) => node.layer === layer).length));
  const filling = (aspect * (rows + 0.6) * ROW_GAP) / (captions.length - 0.28);
  const pitch = Math.min(260, Math.max(captions.length > 3 ? 180 : 230, filling));
  return { width: 0.72 * pitch, pitch };
}

/** Columns centred on one line. The last keeps its order; each other node goes near those that it leads to. */
export function arrangePaths({ nodes, edges }: Picture, pitch: number): Map<string, Position> {
  const positions = new Map<string, Position>();
  for (let layer = Math.max(...nodes.map((node) => node.layer ?? 0)); layer >= 0; layer--) {
    const column = nodes
      .filter((node) => node.layer === layer)
      .map(({ key }) => {
        const next = edges.flatMap(({ source, target }) => (source === key ? (positions.get(target)?.y ?? []) : []));
        return { key, y: next.reduce((sum, y) => sum + y / next.length, 0) };
      })
      .sort((a, b) => a.y - b.y);
    column.forEach(({ key }, row) => {
      positions.set(key, { x: layer * pitch, y: (row - (column.length - 1) / 2) * ROW_GAP });
    });
  }
  return positions;
}

/** Control points, in Cytoscape's terms, for a curve that leaves and arrives level over a gap of `dx` by `dy`. */
export function levelCurve(dx: number, dy: number): { along: number[]; aside: number[] } {
  const reach = 0.4 * dx;
  const length = Math.hypot(dx, dy);
  const along = (reach * dx) / length ** 2;
  const aside = (reach * dy) / length;
  return { along: [along, 1 - along], aside: [-aside, aside] };
}
