// Adds lines to the pages of long pairs, having first deleted every page of those marked `clear`.
// :param {pairs: [{user: '1', item: '3', clear: false, pages: [[7, 'view']]}]}
CYPHER 5
UNWIND $pairs AS pair
MATCH (user:User {id: pair.user})
MATCH (item:Item {id: pair.item})
CALL (user, item, pair) {
  WITH * WHERE pair.clear
  MATCH (user)-[edge:ARCHIVED]->(item)
  DELETE edge
}
CALL (user, item, pair) {
  UNWIND pair.pages AS page
  MERGE (user)-[edge:ARCHIVED {page: toInteger(page[0])}]->(item)
  SET edge.events = coalesce(edge.events + '\n', '') + page[1]
}
