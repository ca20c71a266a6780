import type { Algorithm } from '../generated/graphql.js';
import { route, setParameters } from '../route.js';
import { ALGORITHMS, type Setting } from './algorithms.js';

export function SettingsPanel({ algorithm }: { algorithm: Algorithm }) {
  const { parameters } = route.useValue();
  const { settings } = ALGORITHMS[algorithm];
  const names = settings.map(({ name }) => `${algorithm}.${name}`);
  return (
    <div className="settings">
      {settings.map((setting, index) => (
        <Control
          key={setting.name}
          setting={setting}
          value={parameters.get(names[index])}
          set={(value) => setParameters({ [names[index]]: value })}
        />
      ))}
      {names.some((name) => parameters.has(name)) && (
        <button
          type="button"
          className="button"
          onClick={() => setParameters(Object.fromEntries(names.map((name) => [name, null])))}
        >
          Reset
        </button>
      )}
    </div>
  );
}

interface ControlProps {
  setting: Setting;
  /** Null leaves it to the server. */
  value: string | null;
  set: (value: string | null) => void;
}

function Control({ setting, value, set }: ControlProps) {
  switch (setting.control) {
    case 'slider': {
      const { label, min, max, step, usual } = setting;
      return (
        <label>
          {label} <b aria-hidden="true">{value ?? 'default'}</b>
          <input
            type="range"
            min={min}
            max={max}
            step={step}
            value={value ?? usual}
            onChange={({ target }) => set(target.value)}
          />
        </label>
      );
    }
    case 'switch':
      return (
        <label>
          {setting.label}
          <input
            type="checkbox"
            checked={value !== null}
            onChange={({ target }) => set(target.checked ? 'on' : null)}
          />
        </label>
      );
    case 'choice':
      return (
        <label>
          {setting.label}
          <select value={value ?? ''} onChange={({ target }) => set(target.value)}>
            <option value="">default</option>
            {setting.choices.map((choice) => (
              <option key={choice}>{choice}</option>
            ))}
          </select>
        </label>
      );
  }
}
