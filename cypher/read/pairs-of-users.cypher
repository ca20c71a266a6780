// The users' pairs, a thousand to a record.
// :param {ids: ['1']}
CYPHER 5
UNWIND $ids AS id
MATCH (user:User {id: id})
CALL (user) {
  MATCH (user)-[edge:INTERACTED|PASSED]->(item)
  WITH [item.id, coalesce(edge.weight, 0), edge.lastAt, coalesce(edge.kinds, 0), edge.events] AS pair
  WHERE pair[0] IS NOT NULL AND pair[4] IS NOT NULL
  RETURN collect(pair) AS pairs
}
UNWIND range(0, size(pairs) - 1, 1000) AS start
RETURN id AS user, pairs[start..start + 1000] AS pairs
