interface Session {
  endpoint: string;
  visitor: string;
  token: string;
  /** Seconds. */
  expiresIn: number;
}

let current: Promise<Session> | undefined;
let renewAt = 0;

/** The visitor's id and token, from the shop's own backend. Requests made together share one. */
export function session(): Promise<Session> {
  if (!current || Date.now() > renewAt) {
    renewAt = Number.POSITIVE_INFINITY;
    current = fetchSession().catch((error) => {
      current = undefined;
      throw error;
    });
  }
  return current;
}

async function fetchSession(): Promise<Session> {
  const response = await fetch('/session', { method: 'POST' });
  if (!response.ok) throw new Error(`The shop answered with status ${response.status}.`);
  const fetched: Session = await response.json();
  renewAt = Date.now() + (fetched.expiresIn / 2) * 1000;
  return fetched;
}
