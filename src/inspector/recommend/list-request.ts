import type {
  Algorithm,
  PropertyCondition,
  RecommendationsQueryVariables,
  Seen,
  Tuning,
} from '../generated/graphql.js';
import { ALGORITHMS } from './algorithms.js';

export const SEEN_CHOICES: Readonly<Record<Seen, string>> = {
  EXCLUDE: 'Without seen items',
  INCLUDE: 'With seen items',
  ONLY: 'Only seen items',
};

/** The request that an address stands for. A setting's parameter is named like `USER_CF.k`. */
export function listRequest(parameters: URLSearchParams, algorithm: Algorithm) {
  const list = (name: string) => (parameters.has(name) ? parameters.getAll(name) : undefined);
  const condition = parseCondition(parameters.get('where') ?? '');
  const seen = (Object.keys(SEEN_CHOICES) as Seen[]).find((choice) => choice === parameters.get('seen'));
  const filter = { anyTags: list('tag'), noTags: list('without'), properties: condition && [condition], seen };
  const settings = ALGORITHMS[algorithm].settings.flatMap(({ name, control }) => {
    const text = parameters.get(`${algorithm}.${name}`);
    return text === null ? [] : [[name, { slider: Number(text), switch: true, choice: text }[control]]];
  });
  return {
    user: parameters.get('user') ?? undefined,
    items: list('item'),
    algorithm,
    tuning: settings.length > 0 ? (Object.fromEntries(settings) as Tuning) : undefined,
    filter: Object.values(filter).some(Boolean) ? filter : undefined,
  } satisfies RecommendationsQueryVariables;
}

const COMPARISONS = { '=': 'equals', '!=': 'notIn', '>': 'gt', '>=': 'gte', '<': 'lt', '<=': 'lte' } as const;

/** Reads `year >= 2000`, `inStock = true` or `brand != Acme`. Quotes make a number text: `size = "42"`. */
export function parseCondition(text: string): PropertyCondition | undefined {
  const [, name, sign, written] = /^([^=<>!]+)(!=|[<>]=?|==?)([^=]+)$/.exec(text)?.map((part) => part.trim()) ?? [];
  if (!name || !written) return undefined;
  const comparison = COMPARISONS[sign.replace('==', '=') as keyof typeof COMPARISONS];
  const value = readValue(written);
  return { name, [comparison]: comparison === 'notIn' ? [value] : value };
}

function readValue(written: string): unknown {
  try {
    return JSON.parse(written);
  } catch {
    return written;
  }
}
