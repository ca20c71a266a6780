import { credentials, keyRefused } from './credentials.js';

interface Answer<Data> {
  data?: Data;
  errors?: { message: string; extensions?: { code?: string } }[];
}

/** Posts a GraphQL request. It fails with a message that is fit to show. */
export async function request<Data>(body: string, signal: AbortSignal): Promise<Data> {
  const { key } = credentials.get();
  const headers = { 'content-type': 'application/json', ...(key !== null && { authorization: `Bearer ${key}` }) };
  const response = await fetch('graphql', { method: 'POST', headers, body, signal }).catch(() => {
    throw new Error('Ramble cannot be reached. Check that it is running.');
  });
  const { data, errors = [] }: Answer<Data> = await response.json().catch(() => ({}));
  const [error] = errors;
  if (error?.extensions?.code === 'UNAUTHENTICATED') keyRefused(error.message);
  if (error || !data) throw new Error(error?.message ?? `Ramble answered with status ${response.status}.`);
  return data;
}
