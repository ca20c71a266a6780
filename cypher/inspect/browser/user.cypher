// A user's heaviest edges. A follow has no weight, and counts as 1.
// :param {id: 'sci-fi-fan-1'}
CYPHER 5
MATCH path = (:User {id: $id})-[edge:INTERACTED|FOLLOWS]->(other)
RETURN path
ORDER BY coalesce(edge.weight, 1) DESC, other.id LIMIT 25
