// The paths from a user to an item that a random walk is most likely to take.
// :param {user: 'sci-fi-fan-1', item: 'alien'}
CYPHER 5
MATCH path = (user:User {id: $user})-[a:INTERACTED]->(seen)<-[b:INTERACTED]-(other)-[c:INTERACTED]->(:Item {id: $item})
RETURN path, a.weight / user.weightSum * b.weight / seen.weightSum * c.weight / other.weightSum AS probability
ORDER BY probability DESC, seen.id, other.id LIMIT 10
