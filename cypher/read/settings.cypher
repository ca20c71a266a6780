CYPHER 5
MATCH (meta:Ramble {id: 'meta'})
RETURN meta.settings AS settings
