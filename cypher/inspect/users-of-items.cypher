// One page of each item's users, heaviest first. Neo4j keeps only the page while it sorts, so a hub costs no memory.
// :param {pages: [{item: '1', after: null, count: 21}], most: 21}
CYPHER 5
UNWIND range(0, size($pages) - 1) AS row
WITH row, $pages[row] AS page
MATCH (item:Item {id: page.item})
CALL (item, page) {
  MATCH (item)<-[edge:INTERACTED]-(user)
  WITH user.id AS id, edge.weight AS weight, edge
  WHERE id IS NOT NULL AND weight > 0
    AND (page.after IS NULL OR weight < page.after.rank OR (weight = page.after.rank AND id > page.after.key))
  WITH * ORDER BY weight DESC, id LIMIT toInteger($most)
  RETURN collect({user: id, weight: weight, lastAt: edge.lastAt, kinds: coalesce(edge.kinds, 0)}) AS users
}
RETURN row, users[..toInteger(page.count)] AS users
