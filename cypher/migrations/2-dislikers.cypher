// Stores how many users dislike each item. `counts` runs beside `ids`.
// `migratedTo` is the last item done, or null once all are.
// :param {ids: ['1'], counts: [2], migratedTo: '1'}
CYPHER 5
CALL () {
  UNWIND range(0, size($ids) - 1) AS position
  WITH position WHERE $counts[position] > 0
  MATCH (item:Item {id: $ids[position]})
  SET item.dislikers = toInteger($counts[position])
}
MATCH (meta:Ramble)
SET meta.formatVersion = 2, meta.migratedTo = $migratedTo
