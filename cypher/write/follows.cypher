// :param {follows: [{user: '1', followee: '2', following: true}]}
CYPHER 5
UNWIND $follows AS follow
MATCH (user:User {id: follow.user})
MATCH (followee:User {id: follow.followee})
CALL (user, followee, follow) {
  WITH * WHERE follow.following
  MERGE (user)-[:FOLLOWS]->(followee)
}
WITH * WHERE NOT follow.following
MATCH (user)-[edge:FOLLOWS]->(followee)
DELETE edge
