import { Fragment, useEffect, useMemo } from 'react';
import { stepSubject } from '../api/path-step.js';
import { formatScore, formatShare } from '../format.js';
import type { EntryFragment, WhyFragment } from '../generated/graphql.js';
import { graphql } from '../generated/index.js';
import { Canvas } from '../graph/canvas.js';
import { Card } from '../parts/card.js';
import { Empty } from '../parts/empty.js';
import { Mark } from '../parts/mark.js';
import { Picker } from '../parts/picker.js';
import { SubjectLink } from '../parts/subject-link.js';
import { type Subject, subjectHref } from '../subject.js';
import { pathPicture } from './path-picture.js';
import { explainedItem } from './paths-cypher.js';

graphql(`
  fragment Why on Reason { text contribution path { ...Step } }
`);

export interface Explained {
  readonly subject: Subject;
  readonly verdict: string;
  readonly score?: number | null;
  readonly reasons: readonly WhyFragment[];
}

interface WhyCardProps {
  entries: readonly EntryFragment[];
  explained: Explained;
  onPick: (item: string) => void;
}

/** One item's paths, lit up among the strongest path of each other entry, and then in words. */
export function WhyCard({ entries, explained: { subject, verdict, score, reasons }, onPick }: WhyCardProps) {
  const { id, label } = subject;
  useEffect(() => explainedItem.set(id), [id]);
  const picture = useMemo(() => {
    const own = reasons.map((reason) => ({ reason, lit: true }));
    const all = entries.flatMap((entry) =>
      entry.node.id === id ? own : entry.reasons.slice(0, 1).map((reason) => ({ reason, lit: false })),
    );
    return pathPicture(entries.some(({ node }) => node.id === id) ? all : [...all, ...own]);
  }, [entries, reasons, id]);
  const isEntry = (tapped: Subject) => tapped.type === 'Item' && entries.some(({ node }) => node.id === tapped.id);
  return (
    <Card title={label} note={verdict} className="why" tools={<Ask onPick={onPick} />}>
      {picture.edges.length === 0 ? (
        <Empty title="No paths">Nothing in a history leads to these items.</Empty>
      ) : (
        <Canvas
          picture={picture}
          label={`The paths that lead to ${label}, as listed below`}
          onTap={({ subject: tapped }) => {
            if (isEntry(tapped)) onPick(tapped.id);
            else if (tapped.id !== '') location.assign(subjectHref(tapped));
          }}
        />
      )}
      <ol className="reasons" aria-label="Reasons">
        {reasons.map(({ text, contribution, path }, position) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: two reasons may read the same.
          <li key={position}>
            <div>
              <strong>{text}</strong>
              <p className="path" hidden={path.length < 2}>
                {path.map(stepSubject).map((step, index) => (
                  // biome-ignore lint/suspicious/noArrayIndexKey: a path is a fixed sequence.
                  <Fragment key={index}>
                    {index > 0 && <span>→</span>}
                    <Mark type={step.type} />
                    <SubjectLink to={step} />
                  </Fragment>
                ))}
              </p>
            </div>
            <b title={`${formatScore(contribution)} of the score`}>{score ? formatShare(contribution / score) : ''}</b>
          </li>
        ))}
      </ol>
    </Card>
  );
}

/** For a list with nothing in it to explain. */
export function AskCard({ onPick }: Pick<WhyCardProps, 'onPick'>) {
  return (
    <Card
      title="No paths to show"
      note="Name an item to hear what keeps it out."
      className="why"
      tools={<Ask onPick={onPick} />}
    />
  );
}

function Ask({ onPick }: Pick<WhyCardProps, 'onPick'>) {
  return <Picker label="Why is an item missing?" types={['Item']} onPick={({ id }) => onPick(id)} />;
}
