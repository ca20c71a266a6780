// How many users have how many items.
CYPHER 5
MATCH (user:User)
RETURN user.degree AS items, count(*) AS users
ORDER BY items
