// Tags that lose their last item go too.
// :param {id: '1'}
CYPHER 5
MATCH (item:Item {id: $id})
WITH item, [(item)-[:TAGGED]->(tag:Tag) | tag] AS tags
DETACH DELETE item
WITH tags UNWIND tags AS tag
WITH DISTINCT tag WHERE COUNT { (tag)--() } = 0
DELETE tag
