// The paths from some items to another that a random walk is most likely to take.
// :param {items: ['aliens'], item: 'alien'}
CYPHER 5
MATCH path = (seen:Item)<-[a:INTERACTED]-(other)-[b:INTERACTED]->(:Item {id: $item})
WHERE seen.id IN $items
RETURN path, a.weight / seen.weightSum * b.weight / other.weightSum AS probability
ORDER BY probability DESC, seen.id, other.id LIMIT 10
