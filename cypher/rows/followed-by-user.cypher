// In the form of items-of-user.
// :param {ids: ['1']}
CYPHER 5
UNWIND range(0, size($ids) - 1) AS row
MATCH (user:User {id: $ids[row]})
WITH row, user, COUNT { (user)-[:FOLLOWS]->() } AS degree WHERE degree > 0
CALL (user) {
  MATCH (user)-[:FOLLOWS]->(followee)
  RETURN collect(followee.id) AS targets
}
UNWIND range(0, size(targets), 1000) AS start
RETURN row, degree, targets[start..start + 1000] AS targets
