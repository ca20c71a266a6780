// In the form of items-of-user.
// :param {ids: ['1'], weighted: true}
CYPHER 5
UNWIND range(0, size($ids) - 1) AS row
MATCH (item:Item {id: $ids[row]})
WITH row, item, COUNT { (item)<-[:INTERACTED]-() } AS degree WHERE degree > 0
CALL (item) {
  MATCH (item)<-[edge:INTERACTED]-(user)
  RETURN collect(user) AS users, collect(edge) AS edges
}
UNWIND range(0, size(edges), 1000) AS start
RETURN row, degree, [user IN users[start..start + 1000] | user.id] AS targets,
       CASE WHEN $weighted THEN [edge IN edges[start..start + 1000] | edge.weight] END AS weights
