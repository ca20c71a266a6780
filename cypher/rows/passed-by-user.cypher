// In the form of items-of-user.
// :param {ids: ['1']}
CYPHER 5
UNWIND range(0, size($ids) - 1) AS row
MATCH (user:User {id: $ids[row]})
WITH row, user, COUNT { (user)-[:PASSED]->() } AS degree WHERE degree > 0
CALL (user) {
  MATCH (user)-[edge:PASSED]->(item)
  WITH item.id AS target, edge.lastAt AS lastAt, edge.kinds AS kinds
  WHERE target IS NOT NULL AND kinds <> 0
  RETURN collect(target) AS targets, collect(coalesce(toFloat(lastAt), false)) AS lastAt, collect(kinds) AS kinds
}
UNWIND range(0, size(targets), 1000) AS start
WITH *, start + 1000 AS stop
RETURN row, degree, targets[start..stop] AS targets, lastAt[start..stop] AS lastAt, kinds[start..stop] AS kinds
