import { useState } from 'react';
import { createPortal } from 'react-dom';
import { useQuery } from '../api/use-query.js';
import { formatScore } from '../format.js';
import type { Algorithm, EntryFragment } from '../generated/graphql.js';
import { graphql } from '../generated/index.js';
import { Answer, Failure } from '../parts/answer.js';
import { Card } from '../parts/card.js';
import { Empty } from '../parts/empty.js';
import { IconButton } from '../parts/icon.js';
import { route, setParameters } from '../route.js';
import { itemSubject } from '../subject.js';
import { ALGORITHMS } from './algorithms.js';
import { Entries } from './entries.js';
import { listRequest } from './list-request.js';
import { explainedItem } from './paths-cypher.js';
import { SettingsPanel } from './settings-panel.js';
import { AskCard, type Explained, WhyCard } from './why-card.js';

const RECOMMENDATIONS = graphql(`
  query Recommendations(
    $user: ID, $items: [ID!], $algorithm: Algorithm, $tuning: Tuning, $filter: ItemFilter, $diversity: Float
  ) {
    recommendations(
      user: $user, items: $items, algorithm: $algorithm, tuning: $tuning, filter: $filter, diversity: $diversity
    ) {
      edges { ...Entry }
      diagnostics { exact note }
    }
  }
`);

const EXPLAIN = graphql(`
  query Explain($item: ID!, $user: ID, $items: [ID!], $algorithm: Algorithm, $tuning: Tuning, $filter: ItemFilter) {
    item(id: $item) { id title }
    explain(item: $item, user: $user, items: $items, algorithm: $algorithm, tuning: $tuning, filter: $filter) {
      text score reasons(first: 4) { ...Why }
    }
  }
`);

interface ListCardProps {
  algorithm: Algorithm;
  /** Where to explain the picked item, if that falls to this list. */
  panel: HTMLElement | null;
  onAdd?: (item: string) => void;
}

/** One algorithm's answer to the request in the address, and its verdict on the picked item. */
export function ListCard({ algorithm, panel, onAdd }: ListCardProps) {
  const { parameters } = route.useValue();
  const request = listRequest(parameters, algorithm);
  const [tuning, showTuning] = useState(request.tuning !== undefined);
  const list = useQuery(RECOMMENDATIONS, { ...request, diversity: Number(parameters.get('diversity')) || undefined });
  const entries = list.data?.recommendations.edges;
  const picked = parameters.get('pick') ?? (panel ? entries?.[0]?.node.id : undefined);
  const explainedElsewhere = explainedItem.useValue();
  const listed = entries?.find(({ node }) => node.id === picked);
  const missing = useQuery(EXPLAIN, entries && picked && !listed ? { ...request, item: picked } : null);
  const pick = (item: string) => setParameters({ pick: item, by: algorithm });

  let explained = entries && listed && explainEntry(listed, entries.indexOf(listed), algorithm);
  if (missing.data && picked) {
    const { item, explain } = missing.data;
    explained = { ...explain, subject: itemSubject(item ?? { id: picked }), verdict: explain.text };
  } else if (missing.loading && picked) {
    explained = { subject: itemSubject({ id: picked }), verdict: 'Asking…', reasons: [] };
  }
  const { summary, settings } = ALGORITHMS[algorithm];
  const tools = settings.length > 0 && (
    <IconButton
      icon="sliders"
      label={`Settings of ${algorithm}`}
      expanded={tuning}
      onClick={() => showTuning(!tuning)}
    />
  );
  return (
    <Card title={algorithm} note={summary} className="list" tools={tools}>
      {tuning && <SettingsPanel algorithm={algorithm} />}
      <Answer to={list}>
        {({ recommendations: { edges, diagnostics } }) => (
          <>
            {edges.length === 0 && <Empty title="Nothing to recommend" />}
            <Entries
              entries={edges}
              picked={picked ?? explainedElsewhere}
              lit={panel !== null}
              onPick={pick}
              onAdd={onAdd}
            />
            {diagnostics.note && <p className="remark">{diagnostics.note}</p>}
            {!diagnostics.exact && <p className="remark">Approximate: not every edge was read.</p>}
          </>
        )}
      </Answer>
      {missing.error && <Failure message={missing.error} retry={missing.retry} />}
      {explained && !listed && (
        <button
          type="button"
          className="verdict"
          aria-pressed={panel !== null}
          aria-busy={missing.loading}
          onClick={() => setParameters({ by: algorithm })}
        >
          <strong>{explained.subject.label}</strong>
          <small>{explained.verdict}</small>
        </button>
      )}
      {panel && entries?.length === 0 && !picked && createPortal(<AskCard onPick={pick} />, panel)}
      {panel &&
        entries &&
        explained &&
        createPortal(<WhyCard entries={entries} explained={explained} onPick={pick} />, panel)}
    </Card>
  );
}

function explainEntry({ node, score, source, reasons }: EntryFragment, place: number, algorithm: Algorithm): Explained {
  const scorer = source === algorithm ? '' : ` from ${source}`;
  const verdict = `Number ${place + 1} in ${algorithm}, with a score of ${formatScore(score)}${scorer}.`;
  return { subject: itemSubject(node), verdict, score, reasons };
}
