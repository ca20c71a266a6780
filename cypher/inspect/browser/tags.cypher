// The commonest tags whose name holds some text.
// :param {search: 'sci'}
CYPHER 5
MATCH (tag:Tag)
WHERE toLower(tag.name) CONTAINS toLower($search)
RETURN tag.name AS name, COUNT { (tag)<-[:TAGGED]-() } AS items
ORDER BY items DESC, name LIMIT 25
