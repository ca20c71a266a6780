// As they are, whatever their types.
// :param {ids: ['1']}
CYPHER 5
UNWIND $ids AS id
MATCH (:User {id: id})-[edge:INTERACTED|PASSED]->(item)
RETURN id AS user, item.id AS item, edge:PASSED AS passed,
       edge.weight AS weight, edge.lastAt AS lastAt, edge.kinds AS kinds, edge.events AS events
