// Each item as a whole. Tags that lose their last item go.
// :param {items: [{id: '1', title: 'Alien', hidden: false, tagNames: ['Horror'], tagWeights: [1]}]}
CYPHER 5
UNWIND $items AS row
MERGE (item:Item {id: row.id})
ON CREATE SET item.degree = 0, item.weightSum = 0.0, item.weightSquares = 0.0
SET item.title = row.title, item.properties = row.properties, item.hidden = row.hidden,
    item.availableFrom = toInteger(row.availableFrom), item.availableUntil = toInteger(row.availableUntil)
WITH item, row
CALL (item, row) {
  UNWIND range(0, size(row.tagNames) - 1) AS position
  MERGE (tag:Tag {name: row.tagNames[position]})
  MERGE (item)-[edge:TAGGED]->(tag)
  SET edge.weight = row.tagWeights[position]
}
MATCH (item)-[edge:TAGGED]->(tag) WHERE NOT tag.name IN row.tagNames
DELETE edge
WITH DISTINCT tag WHERE COUNT { (tag)--() } = 0
DELETE tag
