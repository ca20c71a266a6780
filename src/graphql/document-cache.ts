import type { DocumentStore } from '@apollo/server';
import type { DocumentNode } from 'graphql';
import { LRUCache } from 'lru-cache';

/** Of text. A parsed document takes up to a hundred times its text. */
const CHARACTERS = 1_000_000;

/** Parsed documents. Apollo's own cache does not count their text and comments, which each one keeps alive. */
export function documentCache(): DocumentStore {
  const documents = new LRUCache<string, DocumentNode>({
    maxSize: CHARACTERS,
    max: 2000,
    // So that one bulk call with its data inline does not push out every other.
    maxEntrySize: CHARACTERS / 20,
    sizeCalculation: ({ loc }) => loc?.source.body.length ?? 1,
  });
  return {
    get: async (key) => documents.get(key),
    set: async (key, document) => void documents.set(key, document),
    delete: async (key) => documents.delete(key),
  };
}
