// The text of the users' events, edge by edge, with the pages of long pairs. An edge may hold hundreds, so records are small.
// With an `item`, only the edges to that one.
// :param {users: [{user: '1', start: 0, step: 1}], perUser: 100}
CYPHER 5
UNWIND $users AS wanted
MATCH (user:User {id: wanted.user})
CALL (user, wanted) {
  CALL (user, wanted) {
    WITH * WHERE wanted.item IS NULL
    MATCH (user)-[edge:INTERACTED|PASSED|ARCHIVED]->()
    RETURN edge
    UNION ALL
    MATCH (item:Item {id: wanted.item})
    MATCH (user)-[edge:INTERACTED|PASSED|ARCHIVED]->(item)
    RETURN edge
  }
  WITH edge LIMIT toInteger($perUser)
  RETURN collect(edge) AS edges
}
WITH wanted, [at IN range(toInteger(wanted.start), size(edges) - 1, toInteger(wanted.step)) | edges[at]] AS edges
UNWIND range(0, size(edges) - 1, 100) AS start
WITH wanted, [edge IN edges[start..start + 100] | [endNode(edge).id, edge.events]] AS parts
RETURN wanted.user AS user, [part IN parts WHERE part[0] IS NOT NULL AND part[1] IS NOT NULL] AS parts
