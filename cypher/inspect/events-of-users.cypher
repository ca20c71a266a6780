// The text of the users' events, edge by edge, with the pages of long pairs. An edge may hold a thousand, so records are small.
// :param {ids: ['1'], perUser: 100}
CYPHER 5
UNWIND $ids AS id
MATCH (user:User {id: id})
CALL (user) {
  MATCH (user)-[edge:INTERACTED|PASSED|ARCHIVED]->(item)
  WITH [item.id, edge.events] AS part LIMIT toInteger($perUser)
  WHERE part[0] IS NOT NULL AND part[1] IS NOT NULL
  RETURN collect(part) AS parts
}
UNWIND range(0, size(parts) - 1, 100) AS start
RETURN id AS user, parts[start..start + 100] AS parts
