// In the form of items-of-user.
// :param {ids: ['1']}
CYPHER 5
UNWIND range(0, size($ids) - 1) AS row
MATCH (item:Item {id: $ids[row]})
WITH row, item, COUNT { (item)<-[:INTERACTED]-() } AS degree WHERE degree > 0
CALL (item) {
  MATCH (item)<-[edge:INTERACTED]-(user)
  WITH user.id AS target, edge.weight AS weight
  WHERE target IS NOT NULL AND weight > 0
  RETURN collect(target) AS targets, collect(weight) AS weights
}
UNWIND range(0, size(targets), 1000) AS start
RETURN row, degree, targets[start..start + 1000] AS targets, weights[start..start + 1000] AS weights
