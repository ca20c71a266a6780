import { type ScaleLinear, scaleLinear } from 'd3-scale';
import escapeHtml from 'escape-html';

export interface Bar {
  readonly label: string;
  readonly color: string;
  readonly value: number;
  /** Drawn as a whisker on either side. */
  readonly margin?: number;
}

export interface Line {
  readonly label: string;
  readonly color: string;
  /** One for each of the plot's steps. */
  readonly values: readonly number[];
}

const WIDTH = 520;
const HEIGHT = 300;
const BAR_STEP = 28;
const MOST_LABELS = 10;

export function barPlot(bars: readonly Bar[], digits: number): string {
  const bottom = bars.length * BAR_STEP + 6;
  const x = scaleTo(
    bars.map(({ value, margin = 0 }) => value + margin),
    130,
    WIDTH - 60,
  );
  const grid = ticksOf(x).map(([at, label]) => rule(at, 0, at, bottom) + text(at, bottom + 16, label, 'middle'));
  const marks = bars.map(({ label, color, value, margin = 0 }, index) => {
    const y = (index + 0.5) * BAR_STEP;
    return [
      text(x(0) - 8, y, label, 'end'),
      `<rect x="${x(0)}" y="${y - 9}" width="${round(x(value) - x(0))}" height="18" fill="${color}"/>`,
      margin > 0 ? rule(x(Math.max(0, value - margin)), y, x(value + margin), y, 'whisker') : '',
      text(x(value + margin) + 6, y, value.toFixed(digits), 'start'),
    ].join('');
  });
  return svg(bottom + 28, [...grid, ...marks]);
}

/** `steps` label evenly spaced places along the bottom, in up to two lines each. */
export function linePlot(lines: readonly Line[], steps: readonly string[], axis: string): string {
  const [left, right, bottom] = [50, WIDTH - 12, HEIGHT - 58];
  const y = scaleTo(
    lines.map(({ values }) => Math.max(...values)),
    bottom,
    10,
  );
  const x = scaleLinear([-0.5, steps.length - 0.5], [left, right]);
  const every = Math.ceil(steps.length / MOST_LABELS);
  const grid = ticksOf(y).map(([at, label]) => rule(left, at, right, at) + text(left - 6, at, label, 'end'));
  const labels = steps.flatMap((step, index) =>
    (index + 1) % every
      ? []
      : step.split('\n').map((part, row) => text(x(index), bottom + 14 * (row + 1), part, 'middle')),
  );
  const marks = lines.toReversed().map(({ label, color, values }) => {
    const points = values.map((value, index) => [round(x(index)), round(y(value))]);
    const dots = every > 2 ? [] : points.map(([cx, cy]) => `<circle cx="${cx}" cy="${cy}" r="3" fill="${color}"/>`);
    const line = `<polyline points="${points.join(' ')}" fill="none" stroke="${color}" stroke-width="2"/>`;
    return `<g><title>${escapeHtml(label)}</title>${line}${dots.join('')}</g>`;
  });
  return svg(HEIGHT, [...grid, ...labels, text((left + right) / 2, HEIGHT - 10, axis, 'middle'), ...marks]);
}

function scaleTo(values: readonly number[], from: number, to: number): ScaleLinear<number, number> {
  return scaleLinear([0, Math.max(...values) || 1], [from, to]).nice(5);
}

function ticksOf(scale: ScaleLinear<number, number>): [position: number, label: string][] {
  return scale.ticks(5).map((tick) => [scale(tick), scale.tickFormat(5)(tick)]);
}

function svg(height: number, parts: readonly string[]): string {
  return `<svg role="img" viewBox="0 0 ${WIDTH} ${height}">${parts.join('\n')}</svg>`;
}

function rule(x1: number, y1: number, x2: number, y2: number, kind = 'grid'): string {
  return `<path class="${kind}" d="M${round(x1)} ${round(y1)}L${round(x2)} ${round(y2)}"/>`;
}

function text(x: number, y: number, content: string, anchor: string): string {
  return `<text x="${round(x)}" y="${round(y)}" text-anchor="${anchor}">${escapeHtml(content)}</text>`;
}

function round(coordinate: number): number {
  return Math.round(coordinate * 10) / 10;
}
