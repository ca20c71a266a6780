// An item's tags, then its heaviest users.
// :param {id: 'alien'}
CYPHER 5
MATCH path = (:Item {id: $id})-[edge:INTERACTED|TAGGED]-(other)
RETURN path
ORDER BY other:Tag DESC, edge.weight DESC, coalesce(other.id, other.name) LIMIT 25
