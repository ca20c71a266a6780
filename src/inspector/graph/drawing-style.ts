import type { StylesheetJson } from 'cytoscape';

/** Cytoscape draws on a canvas, so it is told the colours that the page's styles have at present. */
export function drawingStyle(container: HTMLElement): StylesheetJson {
  const color = (name: string) => {
    container.style.color = `var(--${name})`;
    return getComputedStyle(container).color;
  };
  const [text, muted, surface, line, lit] = ['text', 'muted', 'surface', 'edge', 'lit'].map(color);
  const byType = (['User', 'Item', 'Tag'] as const).flatMap((type) => {
    const [strong, soft] = ['', '-soft'].map((suffix) => color(type.toLowerCase() + suffix));
    const shape = ({ User: 'ellipse', Item: 'round-rectangle', Tag: 'round-diamond' } as const)[type];
    return [
      { selector: `node.web.${type}`, style: { shape, 'background-color': strong, 'underlay-color': strong } },
      { selector: `node.paths.lit.${type}`, style: { 'background-color': soft, 'border-color': strong } },
    ];
  });
  return [
    { selector: 'core', style: { 'active-bg-opacity': 0 } as never },
    {
      selector: 'node',
      style: {
        label: 'data(label)',
        color: text,
        'font-family': getComputedStyle(container).fontFamily,
        'font-size': 12,
        'text-wrap': 'ellipsis',
        'overlay-opacity': 0,
      },
    },
    { selector: 'edge', style: { 'line-color': line, 'curve-style': 'straight', width: 1, events: 'no' } },
    {
      selector: 'node.web',
      style: {
        width: 'data(size)',
        height: 'data(size)',
        'border-width': 2,
        'border-color': surface,
        'text-max-width': '124px',
        'text-valign': 'bottom',
        'text-margin-y': 4,
        'text-outline-color': surface,
        'text-outline-width': 2.5,
        'text-events': 'yes',
        'min-zoomed-font-size': 5,
      },
    },
    {
      selector: 'node.web.lit',
      style: { 'font-weight': 600, 'underlay-opacity': 0.2, 'underlay-padding': 8, 'underlay-shape': 'ellipse' },
    },
    { selector: 'edge.web', style: { width: 'mapData(strength, 0, 1, 0.6, 2)', opacity: 0.55 } },
    { selector: 'edge.web.lit, edge.web.near', style: { 'line-color': muted, opacity: 0.9, 'z-index': 1 } },
    {
      selector: 'edge.TAGGED',
      style: { 'line-style': 'dashed', 'line-dash-pattern': [4, 3], 'line-color': color('tag') },
    },
    {
      selector: 'edge.web.FOLLOWS',
      style: { 'line-color': color('user'), 'target-arrow-color': color('user'), 'target-arrow-shape': 'vee' },
    },
    {
      selector: 'node.paths',
      style: {
        width: 'data(width)',
        height: 27,
        shape: 'round-rectangle',
        color: muted,
        'background-color': surface,
        'border-width': 1,
        'border-color': line,
        'text-valign': 'center',
        'text-max-width': 'data(room)',
      },
    },
    { selector: 'node.paths.lit', style: { color: text, 'font-weight': 600, 'border-width': 1.5 } },
    { selector: 'node.waypoint', style: { 'border-style': 'dashed', 'font-style': 'italic', 'font-weight': 400 } },
    { selector: 'node.waypoint.lit', style: { 'border-color': lit } },
    ...byType,
    {
      selector: 'edge.paths',
      style: {
        'curve-style': 'unbundled-bezier',
        'edge-distances': 'endpoints',
        'source-endpoint': '50% 0',
        'target-endpoint': '-50% 0',
        'control-point-weights': 'data(along)',
        'control-point-distances': 'data(aside)',
        opacity: 0.7,
      } as never,
    },
    {
      selector: 'edge.paths.lit',
      style: { 'line-color': lit, width: 'mapData(strength, 0, 1, 1.2, 4)', opacity: 1, 'z-index': 1 },
    },
    {
      selector: 'node.caption',
      style: {
        height: 12,
        color: muted,
        'background-opacity': 0,
        'font-size': 11,
        'text-valign': 'center',
        events: 'no',
      },
    },
    { selector: '.far', style: { opacity: 0.12 } },
  ];
}
