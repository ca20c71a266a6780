// Some of the follows from and to a user.
// :param {user: '1', limit: 100}
CYPHER 5
MATCH (:User {id: $user})-[edge:FOLLOWS]-()
WITH startNode(edge).id AS user, endNode(edge).id AS followee WHERE user > '' AND followee > ''
RETURN user, followee LIMIT toInteger($limit)
