// Every write starts here. SET takes the lock before it reads, so writers get a total order and cannot deadlock.
CYPHER 5
MATCH (meta:Ramble {id: 'meta'})
SET meta.clock = meta.clock + 1
RETURN meta.clock AS clock, meta.formatVersion AS formatVersion, meta.settings AS settings
