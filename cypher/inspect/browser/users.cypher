// The busiest users whose id holds some text.
// :param {search: 'fan'}
CYPHER 5
MATCH (user:User)
WHERE toLower(user.id) CONTAINS toLower($search)
RETURN user.id AS id, user.degree AS items
ORDER BY items DESC, id LIMIT 25
