// :param {items: [{id: '3', degree: 1, weightSum: 1, weightSquares: 1, activity: null}]}
CYPHER 5
UNWIND $items AS row
MATCH (item:Item {id: row.id})
SET item.degree = toInteger(row.degree), item.weightSum = row.weightSum, item.weightSquares = row.weightSquares,
    item.activity = row.activity
