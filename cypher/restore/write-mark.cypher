// Notes that an export is being restored. Null removes the note.
// :param {fingerprint: null}
CYPHER 5
MATCH (meta:Ramble {id: 'meta'})
SET meta.restoring = $fingerprint
