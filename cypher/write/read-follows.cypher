// Those of the follows that exist.
// :param {follows: [{user: '1', followee: '2'}]}
CYPHER 5
UNWIND $follows AS follow
MATCH (user:User {id: follow.user})
MATCH (followee:User {id: follow.followee})
WHERE EXISTS { (user)-[:FOLLOWS]->(followee) }
RETURN follow.user AS user, follow.followee AS followee
