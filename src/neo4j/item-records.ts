import { heaviestFirst, type Item } from '../core/catalog/item.js';
import type { Run } from './connection.js';

export async function readItems(run: Run, ids: readonly string[]): Promise<Item[]> {
  if (ids.length === 0) return [];
  return (await run('read/items', { ids })).map((record) => {
    const { id, title, properties, hidden, availableFrom, availableUntil, tags } = record.toObject();
    return {
      id,
      title,
      properties: properties === null ? null : JSON.parse(properties),
      hidden,
      availableFrom,
      availableUntil,
      tags: (tags as [string, number][]).map(([name, weight]) => ({ name, weight })).sort(heaviestFirst),
    };
  });
}

export async function writeItems(run: Run, items: readonly Item[]): Promise<void> {
  const rows = items.map(({ tags, properties, ...item }) => ({
    ...item,
    // Neo4j's properties cannot hold maps or mixed lists.
    properties: properties && JSON.stringify(properties),
    tagNames: tags.map(({ name }) => name),
    tagWeights: tags.map(({ weight }) => weight),
  }));
  await run('write/items', { items: rows });
}
