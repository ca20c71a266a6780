// The fingerprint of the export whose restore has begun and not ended, or null.
CYPHER 5
MATCH (meta:Ramble {id: 'meta'})
RETURN meta.restoring AS fingerprint
