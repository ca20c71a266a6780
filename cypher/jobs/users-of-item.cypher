// Some of the users with events on an item. They are not sorted, so a hub costs no more than any item.
// :param {item: '1', limit: 100}
CYPHER 5
MATCH (item:Item {id: $item})
CALL (item) {
  MATCH (item)<-[:INTERACTED|PASSED]-(user)
  WITH user.id AS id WHERE id > ''
  RETURN id LIMIT toInteger($limit)
}
RETURN collect(id) AS ids
