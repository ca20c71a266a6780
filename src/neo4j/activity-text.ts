/** An item's activity is stored as text, which Neo4j keeps inside the property record; a list would need a record of its own. */
export function formatActivity(activity: readonly number[]): string | null {
  return activity.length > 0 ? activity.join(' ') : null;
}

export function parseActivity(text: string | null): number[] {
  return text ? text.split(' ').map(Number) : [];
}
