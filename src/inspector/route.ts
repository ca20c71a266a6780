import { sharedValue } from './shared-value.js';

/** Null, '' and an empty list leave a parameter out. */
export type Parameters = Readonly<Record<string, string | readonly string[] | null | undefined>>;

/** Everything that a view shows follows from its address, such as `#/user?id=42`. */
export const route = sharedValue(readAddress());
window.addEventListener('hashchange', () => route.set(readAddress()));

export function href(view: string, changes: Parameters = {}, base = new URLSearchParams()): string {
  const parameters = new URLSearchParams(base);
  for (const [name, values] of Object.entries(changes)) {
    parameters.delete(name);
    for (const value of [values ?? []].flat()) if (value !== '') parameters.append(name, value);
  }
  return parameters.size > 0 ? `#/${view}?${parameters}` : `#/${view}`;
}

/** A `step` can be undone with the Back button; an adjustment cannot. */
export function setParameters(changes: Parameters, how: 'adjustment' | 'step' = 'adjustment'): void {
  const { view, parameters } = route.get();
  history[how === 'step' ? 'pushState' : 'replaceState'](null, '', href(view, changes, parameters));
  route.set(readAddress());
}

function readAddress() {
  const [, view = '', query] = /^#\/([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
  return { view, parameters: new URLSearchParams(query) };
}
