// In the form of items-of-user.
// :param {ids: ['1']}
CYPHER 5
UNWIND range(0, size($ids) - 1) AS row
MATCH (user:User {id: $ids[row]})
WITH row, user, COUNT { (user)-[:PASSED]->() } AS degree WHERE degree > 0
CALL (user) {
  MATCH (user)-[edge:PASSED]->(item) WHERE edge.kinds <> 0
  RETURN collect(item) AS items, collect(edge) AS edges
}
UNWIND range(0, size(edges), 1000) AS start
WITH row, degree, items[start..start + 1000] AS items, edges[start..start + 1000] AS edges
RETURN row, degree, [item IN items | item.id] AS targets,
       [edge IN edges | toFloat(edge.lastAt)] AS lastAt, [edge IN edges | edge.kinds] AS kinds
