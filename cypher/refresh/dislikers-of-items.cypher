// One count for each id, in order. `disliked` is the highest bit of `kinds`.
// :param {ids: ['1'], disliked: 1073741824}
CYPHER 5
RETURN [id IN $ids | COUNT { (:Item {id: id})<-[edge:PASSED]-() WHERE edge.kinds >= $disliked }] AS counts
