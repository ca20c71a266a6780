// The busiest items whose id or title holds some text.
// :param {search: 'alien'}
CYPHER 5
MATCH (item:Item)
WHERE any(name IN [item.id, item.title] WHERE toLower(name) CONTAINS toLower($search))
RETURN item.id AS id, item.title AS title, item.degree AS users
ORDER BY users DESC, id LIMIT 25
