// The next items, with how many edges each has.
// :param {after: '', limit: 100}
CYPHER 5
MATCH (node:Item) WHERE node.id > $after
WITH node, node.id AS id ORDER BY id LIMIT toInteger($limit)
RETURN id, COUNT { (node)--() } AS edges, [node.degree, node.weightSum, node.weightSquares, node.activity, node.dislikers] AS sums
