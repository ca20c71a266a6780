import { Chip } from '../parts/chip.js';
import { Picker } from '../parts/picker.js';
import { route, setParameters } from '../route.js';
import { tagSubject } from '../subject.js';
import { parseCondition, SEEN_CHOICES } from './list-request.js';

export function Filters() {
  const { parameters } = route.useValue();
  const where = parameters.get('where') ?? '';
  const unreadable = where.trim() !== '' && !parseCondition(where);
  return (
    <>
      <TagFilter parameter="tag" label="With tag" />
      <TagFilter parameter="without" label="Without tag" />
      <input
        className="condition"
        aria-label="Property condition"
        aria-invalid={unreadable}
        placeholder="Property, as in year >= 2000"
        spellCheck={false}
        value={where}
        onChange={({ target }) => setParameters({ where: target.value })}
      />
      <select
        aria-label="Seen items"
        value={parameters.get('seen') ?? 'EXCLUDE'}
        onChange={({ target }) => setParameters({ seen: target.value })}
      >
        {Object.entries(SEEN_CHOICES).map(([choice, label]) => (
          <option key={choice} value={choice}>
            {label}
          </option>
        ))}
      </select>
      <label className="row muted">
        Diversity
        <input
          type="range"
          min={0}
          max={1}
          step={0.05}
          value={parameters.get('diversity') ?? 0}
          onChange={({ target }) => setParameters({ diversity: target.value })}
        />
        <span aria-hidden="true">{parameters.get('diversity') ?? 0}</span>
      </label>
      {unreadable && (
        <small role="status">The condition is not applied: write a name, one of {'= != < <= > >='}, and a value.</small>
      )}
    </>
  );
}

function TagFilter({ parameter, label }: { parameter: string; label: string }) {
  const tags = route.useValue().parameters.getAll(parameter);
  const set = (names: string[]) => setParameters({ [parameter]: [...new Set(names)] });
  return (
    <>
      <Picker label={label} types={['Tag']} onPick={({ id }) => set([...tags, id])} />
      {tags.map((tag) => (
        <Chip key={tag} subject={tagSubject(tag)} onRemove={() => set(tags.filter((other) => other !== tag))} />
      ))}
    </>
  );
}
