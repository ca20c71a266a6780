// :param {ids: ['1', '2']}
CYPHER 5
UNWIND $ids AS id
MATCH (item:Item {id: id})
RETURN id, toStringOrNull(item.title) AS title, item.properties AS properties, coalesce(item.hidden, false) AS hidden,
       item.availableFrom AS availableFrom, item.availableUntil AS availableUntil,
       [(item)-[edge:TAGGED]->(tag) WHERE tag.name IS NOT NULL | [tag.name, coalesce(edge.weight, 1)]] AS tags
