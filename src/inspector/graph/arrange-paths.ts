import type { Position } from 'cytoscape';
import type { Picture } from './picture.js';

export const ROW_GAP = 38;

/** The width of a node, and the distance from one column to the next. Fewer columns leave room for longer names. */
export function columnsOf({ captions = [] }: Picture): { width: number; pitch: number } {
  return captions.length > 3 ? { width: 130, pitch: 186 } : { width: 176, pitch: 256 };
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
