// In the form of items-of-user: the events on every pair, whatever its weight.
// :param {ids: ['1']}
CYPHER 5
UNWIND range(0, size($ids) - 1) AS row
MATCH (user:User {id: $ids[row]})
WITH row, user, COUNT { (user)-[:INTERACTED|PASSED]->() } AS degree WHERE degree > 0
CALL (user) {
  MATCH (user)-[edge:INTERACTED|PASSED]->(item)
  RETURN collect(item) AS items, collect(edge) AS edges
}
UNWIND range(0, size(edges), 1000) AS start
RETURN row, degree, [item IN items[start..start + 1000] | item.id] AS targets,
       [edge IN edges[start..start + 1000] | edge.events] AS events
