// The given pages of a long pair's events, or all of them.
// :param {user: '1', item: '3', pages: null}
CYPHER 5
MATCH (user:User {id: $user})
MATCH (item:Item {id: $item})
CALL (user, item) {
  MATCH (user)-[edge:ARCHIVED]->(item) WHERE $pages IS NULL OR edge.page IN $pages
  RETURN edge.events AS events
}
RETURN events
