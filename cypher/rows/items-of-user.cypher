// A row is split into records of a thousand edges, because the driver decodes one huge record slowly.
// An edge that a concurrent write is changing may read as null; the change log brings it.
// :param {ids: ['1']}
CYPHER 5
UNWIND range(0, size($ids) - 1) AS row
MATCH (user:User {id: $ids[row]})
WITH row, user, COUNT { (user)-[:INTERACTED]->() } AS degree WHERE degree > 0
CALL (user) {
  MATCH (user)-[edge:INTERACTED]->(item)
  WITH item.id AS target, edge.weight AS weight, edge.lastAt AS lastAt, edge.kinds AS kinds
  WHERE target IS NOT NULL AND weight > 0
  RETURN collect(target) AS targets, collect(weight) AS weights,
         collect(coalesce(toFloat(lastAt), false)) AS lastAt, collect(coalesce(kinds, 0)) AS kinds
}
UNWIND range(0, size(targets), 1000) AS start
WITH *, start + 1000 AS stop
RETURN row, degree, targets[start..stop] AS targets, weights[start..stop] AS weights,
       lastAt[start..stop] AS lastAt, kinds[start..stop] AS kinds
