// A user's heaviest edges.
// :param {id: 'sci-fi-fan-1'}
CYPHER 5
MATCH path = (:User {id: $id})-[edge:INTERACTED|FOLLOWS]->(other)
RETURN path
ORDER BY edge.weight DESC, other.id LIMIT 25
