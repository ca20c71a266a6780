import { type KeyboardEvent, useEffect, useId, useRef, useState } from 'react';
import { useQuery } from '../api/use-query.js';
import { counted } from '../format.js';
import { graphql } from '../generated/index.js';
import { DEGREE_NOUNS, itemSubject, type Subject, type SubjectType, tagSubject, userSubject } from '../subject.js';
import { Icon } from './icon.js';
import { Mark } from './mark.js';

const SEARCH = graphql(`
  query Search($search: String!, $first: Int!, $items: Boolean!, $users: Boolean!, $tags: Boolean!) {
    items(search: $search, first: $first) @include(if: $items) { edges { node { id title degree } } }
    users(search: $search, first: $first) @include(if: $users) { edges { node { id degree } } }
    tags(search: $search, first: $first) @include(if: $tags) { edges { node { name } itemCount } }
  }
`);

interface PickerProps {
  label: string;
  types: readonly SubjectType[];
  /** A key that moves the focus here. */
  shortcut?: string;
  onPick: (subject: Subject) => void;
}

/** A search box with suggestions. */
export function Picker({ label, types, shortcut, onPick }: PickerProps) {
  const listId = useId();
  const input = useRef<HTMLInputElement>(null);
  const [text, setText] = useState('');
  const [open, setOpen] = useState(false);
  const [active, setActive] = useState(0);
  // Enter may come before the answer to what was typed, and must not pick from the answer before.
  const [entered, setEntered] = useState(false);
  const { options, loading, error } = useOptions(open ? text : null, types);

  const pick = (subject: Subject) => {
    setText('');
    setOpen(false);
    setActive(0);
    onPick(subject);
  };
  useEffect(() => {
    if (!entered || loading) return;
    setEntered(false);
    if (options[active]) pick(options[active]);
  });
  useEffect(() => {
    const focus = (event: globalThis.KeyboardEvent) => {
      if (event.key !== shortcut || event.target instanceof HTMLInputElement) return;
      event.preventDefault();
      input.current?.focus();
    };
    document.addEventListener('keydown', focus);
    return () => document.removeEventListener('keydown', focus);
  }, [shortcut]);

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === 'Escape') setOpen(false);
    if (event.key === 'Enter' && !event.nativeEvent.isComposing) setEntered(true);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    setOpen(true);
    if (options.length > 0) setActive((active + step + options.length) % options.length);
  };

  return (
    <div className="picker">
      <Icon name="search" />
      <input
        ref={input}
        role="combobox"
        aria-label={label}
        aria-expanded={open}
        aria-controls={listId}
        aria-autocomplete="list"
        aria-activedescendant={options[active] && `${listId}-${active}`}
        placeholder={label}
        autoComplete="off"
        spellCheck={false}
        value={text}
        onChange={({ target }) => {
          setText(target.value);
          setActive(0);
          setOpen(true);
        }}
        onClick={() => setOpen(true)}
        onBlur={() => setOpen(false)}
        onKeyDown={onKeyDown}
      />
      {shortcut && <kbd>{shortcut}</kbd>}
      {open && (
        <div className="options" id={listId} role="listbox" aria-label={label} aria-busy={loading}>
          {options.map((option, index) => (
            <div
              key={`${option.type} ${option.id}`}
              id={`${listId}-${index}`}
              role="option"
              tabIndex={-1}
              aria-selected={index === active}
              onMouseMove={() => setActive(index)}
              onMouseDown={(event) => {
                event.preventDefault();
                pick(option);
              }}
            >
              <Mark type={option.type} />
              <span>{option.label}</span>
              <small>
                {types.length > 1 && `${option.type} · `}
                {counted(option.degree, DEGREE_NOUNS[option.type])}
              </small>
            </div>
          ))}
          {options.length === 0 && <p>{error ?? (loading ? 'Searching…' : 'Nothing matches.')}</p>}
        </div>
      )}
    </div>
  );
}

function useOptions(search: string | null, types: readonly SubjectType[]) {
  const wanted = { items: types.includes('Item'), users: types.includes('User'), tags: types.includes('Tag') };
  const first = types.length > 1 ? 4 : 8;
  const { data, loading, error } = useQuery(SEARCH, search === null ? null : { search, first, ...wanted }, 'unlisted');
  const options = [
    ...(data?.items?.edges ?? []).map(({ node }) => ({ ...itemSubject(node), degree: node.degree })),
    ...(data?.users?.edges ?? []).map(({ node }) => ({ ...userSubject(node), degree: node.degree })),
    ...(data?.tags?.edges ?? []).map(({ node, itemCount }) => ({ ...tagSubject(node.name), degree: itemCount })),
  ];
  // The whole name of one type comes before part of another's.
  const typed = search?.trim().toLowerCase();
  const isWhole = ({ id, label }: Subject) => Number(id.toLowerCase() === typed || label.toLowerCase() === typed);
  return { options: options.sort((a, b) => isWhole(b) - isWhole(a)), loading, error };
}
