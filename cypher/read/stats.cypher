// Every count comes from Neo4j's count store, at no cost in reads.
CYPHER 5
MATCH (meta:Ramble {id: 'meta'})
CALL () { MATCH (user:User) RETURN count(user) AS users }
CALL () { MATCH (item:Item) RETURN count(item) AS items }
CALL () { MATCH ()-[edge:INTERACTED]->() RETURN count(edge) AS interacted }
CALL () { MATCH ()-[edge:PASSED]->() RETURN count(edge) AS passed }
CALL () { MATCH ()-[edge:FOLLOWS]->() RETURN count(edge) AS follows }
RETURN users, items, interacted + passed AS pairs, passed, follows, meta.events AS events
