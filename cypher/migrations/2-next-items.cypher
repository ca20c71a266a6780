// The next items, with how many passed pairs each has.
// :param {after: '', limit: 100}
CYPHER 5
MATCH (node:Item) WHERE node.id > $after
WITH node, node.id AS id ORDER BY id LIMIT toInteger($limit)
RETURN id, COUNT { (node)<-[:PASSED]-() } AS edges
