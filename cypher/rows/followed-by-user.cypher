// In the form of items-of-user.
// :param {ids: ['1']}
CYPHER 5
UNWIND range(0, size($ids) - 1) AS row
MATCH (user:User {id: $ids[row]})
CALL (user) {
  MATCH (user)-[:FOLLOWS]->(followee)
  RETURN collect(followee.id) AS targets
}
UNWIND range(0, size(targets) - 1, 1000) AS start
RETURN row, targets[start..start + 1000] AS targets
