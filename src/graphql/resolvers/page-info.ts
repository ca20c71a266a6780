interface Page {
  readonly entries: readonly { readonly cursor: string }[];
  readonly hasNextPage: boolean;
  readonly hasPreviousPage: boolean;
}

export function pageInfo({ entries, hasNextPage, hasPreviousPage }: Page) {
  return { hasNextPage, hasPreviousPage, startCursor: entries[0]?.cursor, endCursor: entries.at(-1)?.cursor };
}
