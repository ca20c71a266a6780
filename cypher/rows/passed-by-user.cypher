// In the form of items-of-user. Pairs that were wholly undone are left out, and are not counted in `degree`.
// :param {ids: ['1']}
CYPHER 5
UNWIND range(0, size($ids) - 1) AS row
MATCH (user:User {id: $ids[row]})
WITH row, user, COUNT { (user)-[:PASSED]->() } AS degree WHERE degree > 0
CALL (user) {
  MATCH (user)-[edge:PASSED]->(item)
  WITH CASE WHEN edge.kinds <> 0 THEN edge END AS standing, edge.kinds = 0 AS isUndone, item
  RETURN collect(CASE WHEN standing IS NOT NULL THEN item END) AS items, collect(standing) AS edges,
         count(CASE WHEN isUndone THEN 1 END) AS undone
}
UNWIND range(0, size(edges), 1000) AS start
WITH row, degree - undone AS degree, items[start..start + 1000] AS items, edges[start..start + 1000] AS edges
RETURN row, degree, [item IN items | item.id] AS targets,
       [edge IN edges | toFloat(edge.lastAt)] AS lastAt, [edge IN edges | edge.kinds] AS kinds
