// A tag's busiest items.
// :param {id: 'sci-fi'}
CYPHER 5
MATCH path = (:Tag {name: $id})<-[:TAGGED]-(item)
RETURN path
ORDER BY item.degree DESC, item.id LIMIT 25
