import { sharedValue } from '../shared-value.js';

const STORED = 'ramble-key';

/** The key lasts as long as the tab does. `refusal` is the server's message once it has asked for another. */
export const credentials = sharedValue({ key: sessionStorage.getItem(STORED), refusal: null as string | null });

export function setKey(key: string | null): void {
  if (key === null) sessionStorage.removeItem(STORED);
  else sessionStorage.setItem(STORED, key);
  credentials.set({ key, refusal: null });
}

export function keyRefused(refusal: string): void {
  sessionStorage.removeItem(STORED);
  credentials.set({ ...credentials.get(), refusal });
}
