// The next pairs of the whole graph, by user and then item. A user without any gives a row without an item.
// :param {user: '', item: '', limit: 100}
CYPHER 5
MATCH (user:User) WHERE user.id >= $user
WITH user, user.id AS id ORDER BY id
CALL (user, id) {
  OPTIONAL MATCH (user)-[edge:INTERACTED|PASSED]->(item) WHERE item.id > CASE id WHEN $user THEN $item ELSE '' END
  RETURN item.id AS item, edge ORDER BY item LIMIT toInteger($limit)
}
RETURN id AS user, coalesce(item, '') AS item, coalesce(edge.kinds, 0) AS kinds, coalesce(edge.events, '') AS events
LIMIT toInteger($limit)
