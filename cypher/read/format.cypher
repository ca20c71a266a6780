// The format version, or null if Ramble has not set this database up, and whether it holds nodes with Ramble's labels.
CYPHER 5
WITH EXISTS { (:User) } OR EXISTS { (:Item) } OR EXISTS { (:Tag) } AS occupied
OPTIONAL MATCH (meta:Ramble)
RETURN meta.formatVersion AS formatVersion, meta.migratedTo AS migratedTo, occupied
