// :param {items: [['3', 1, 1, 1, null, null]]}
CYPHER 5
UNWIND $items AS row
MATCH (item:Item {id: row[0]})
SET item.degree = toInteger(row[1]), item.weightSum = row[2], item.weightSquares = row[3], item.activity = row[4],
    item.dislikers = toInteger(row[5])
