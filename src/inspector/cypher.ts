/** A statement from cypher/inspect/browser with its parameters written in, so that it is one paste into Neo4j Browser. */
export function withLiterals(statement: string, values: Readonly<Record<string, string | readonly string[]>>): string {
  return (
    statement
      .replace(/^\/\/ :param.*\r?\n/m, '')
      // JSON's strings and lists are Cypher's too.
      .replace(/\$(\w+)/g, (_, name: string) => JSON.stringify(values[name]))
      .trim()
  );
}
