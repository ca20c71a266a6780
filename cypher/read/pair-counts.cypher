// One page of users, and how many pairs each has, passed ones too.
// :param {after: '', limit: 100}
CYPHER 5
MATCH (user:User) WHERE user.id > $after
WITH user, user.id AS id ORDER BY id LIMIT toInteger($limit)
RETURN collect(id) AS ids, collect(COUNT { (user)-[:INTERACTED|PASSED]->() }) AS counts
