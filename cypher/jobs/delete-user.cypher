// :param {id: '1'}
CYPHER 5
MATCH (user:User {id: $id})
DETACH DELETE user
