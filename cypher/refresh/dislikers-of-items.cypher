// One count for each id, in order. `disliked` is the highest bit of `kinds`.
// Without the hint, Neo4j may scan all items for each id while its index statistics lag behind an import.
// :param {ids: ['1'], disliked: 1073741824}
CYPHER 5
UNWIND $ids AS id
OPTIONAL MATCH (item:Item {id: id})
USING INDEX item:Item(id)
RETURN collect(COUNT { (item)<-[edge:PASSED]-() WHERE edge.kinds >= $disliked }) AS counts
