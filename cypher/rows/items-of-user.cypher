// A row is split into records of a thousand edges, because the driver decodes one huge record slowly.
// A property costs about as much to read as the edge itself, so those that the caller can infer are left out.
// Kinds that are all alike come as one number. What a concurrent write is changing may read as null.
// :param {ids: ['1'], weighted: true, dated: true}
CYPHER 5
UNWIND range(0, size($ids) - 1) AS row
MATCH (user:User {id: $ids[row]})
WITH row, user, COUNT { (user)-[:INTERACTED]->() } AS degree WHERE degree > 0
CALL (user) {
  MATCH (user)-[edge:INTERACTED]->(item)
  RETURN collect(item) AS items, collect(edge) AS edges
}
UNWIND range(0, size(edges), 1000) AS start
WITH row, degree, items[start..start + 1000] AS items, edges[start..start + 1000] AS edges
WITH *, [edge IN edges | edge.kinds] AS kinds
RETURN row, degree, [item IN items | item.id] AS targets,
       CASE WHEN $weighted THEN [edge IN edges | edge.weight] END AS weights,
       CASE WHEN $dated THEN [edge IN edges | toFloat(edge.lastAt)] END AS lastAt,
       CASE WHEN all(other IN kinds WHERE other = kinds[0]) THEN kinds[0] ELSE kinds END AS kinds
