// What the items' sums are made of, a thousand edges to a record.
// :param {ids: ['1']}
CYPHER 5
UNWIND range(0, size($ids) - 1) AS row
MATCH (item:Item {id: $ids[row]})
CALL (item) {
  MATCH (item)<-[edge:INTERACTED]-() WHERE edge.weight > 0
  RETURN collect(edge.weight) AS weights, collect(coalesce(toFloatOrNull(edge.lastAt), false)) AS lastAt
}
UNWIND range(0, size(weights) - 1, 1000) AS start
RETURN row, weights[start..start + 1000] AS weights, lastAt[start..start + 1000] AS lastAt
