import { useMemo, useState } from 'react';
import { useQuery } from '../api/use-query.js';
import { counted, formatCount } from '../format.js';
import type { Relation } from '../generated/graphql.js';
import { graphql } from '../generated/index.js';
import { Failure } from '../parts/answer.js';
import { Card } from '../parts/card.js';
import { Mark } from '../parts/mark.js';
import { DEGREE_NOUNS, type Subject, subjectHref } from '../subject.js';
import { Canvas } from './canvas.js';
import { EMPTY_WEB, growWeb, MAX_NODES } from './grow-web.js';
import type { Picture, PictureNode } from './picture.js';

const NEIGHBORHOOD = graphql(`
  query Neighborhood($user: ID, $item: ID, $tag: String, $depth: Int, $width: Int, $along: [Relation!]) {
    neighborhood(user: $user, item: $item, tag: $tag, depth: $depth, width: $width, along: $along) {
      nodes { key degree distance node { ...Step } }
      edges { source target relation weight }
    }
  }
`);

const STEP = 7;
const MAX_WIDTH = 50;

/** The graph around a node. Each click on a node draws a few more of its neighbours. */
export function NeighborhoodCard({ center }: { center: Subject }) {
  const start = { subject: center, depth: 2, width: STEP };
  const [asked, ask] = useState(start);
  const { subject, depth, width } = asked;
  // Two rings of follows would crowd the first picture; they come with a click on a user.
  const along: Relation[] | undefined = depth === start.depth ? ['INTERACTED', 'TAGGED'] : undefined;
  const query = useQuery(NEIGHBORHOOD, { [subject.type.toLowerCase()]: subject.id, depth, width, along });
  const answer = query.loading ? undefined : query.data?.neighborhood;
  const [{ web, from }, setWeb] = useState({ web: EMPTY_WEB, from: answer });
  if (answer && answer !== from)
    setWeb({ web: growWeb(depth === start.depth ? EMPTY_WEB : web, answer), from: answer });

  const selected = web.nodes.find((node) => node.subject.type === subject.type && node.subject.id === subject.id);
  const picture = useMemo(() => lightUp(web, selected?.key), [web, selected]);
  const expand = (node: PictureNode) => {
    ask({ subject: node.subject, depth: 1, width: Math.min(MAX_WIDTH, drawnNeighbors(web, node) + STEP) });
  };
  const reset = depth !== start.depth && (
    <button type="button" className="button quiet" onClick={() => ask(start)}>
      Start over
    </button>
  );
  const full = web.nodes.length >= MAX_NODES;
  const note = full
    ? 'The picture is full. Open a node to go on from there.'
    : 'The strongest ties. Click a node to expand it.';
  return (
    <Card title="Neighbourhood" className="neighborhood" note={note} tools={reset}>
      {query.error && <Failure message={query.error} retry={query.retry} />}
      <div className="stage" aria-busy={query.loading}>
        <Canvas
          picture={picture}
          label={`${counted(web.nodes.length, 'node')} around ${center.label}`}
          onTap={expand}
        />
        <p className="legend">
          {(['User', 'Item', 'Tag'] as const).map((type) => (
            <span key={type}>
              <Mark type={type} /> {type}
            </span>
          ))}
        </p>
      </div>
      {selected && (
        <footer className="selection">
          <select
            aria-label="Selected node"
            value={selected.key}
            onChange={({ target }) => ask({ subject: web.nodes[target.selectedIndex].subject, depth: 0, width })}
          >
            {web.nodes.map((node) => (
              <option key={node.key} value={node.key}>
                {node.subject.label}
              </option>
            ))}
          </select>
          <span className="muted" role="status">
            {formatCount(drawnNeighbors(web, selected))} of {counted(selected.degree ?? 0, DEGREE_NOUNS[subject.type])}{' '}
            drawn
          </span>
          <button type="button" className="button" onClick={() => expand(selected)}>
            Expand
          </button>
          <a className="button" href={subjectHref(subject)}>
            Open
          </a>
        </footer>
      )}
    </Card>
  );
}

/** Those of the neighbours that the node's degree counts. */
function drawnNeighbors({ edges }: Picture, { key, subject }: PictureNode): number {
  const counts = subject.type === 'Tag' ? 'TAGGED' : 'INTERACTED';
  return edges.filter(({ source, target, relation }) => relation === counts && (source === key || target === key))
    .length;
}

function lightUp({ form, nodes, edges }: Picture, key?: string): Picture {
  return {
    form,
    nodes: nodes.map((node) => ({ ...node, lit: node.key === key })),
    edges: edges.map((edge) => ({ ...edge, lit: edge.source === key || edge.target === key })),
  };
}
