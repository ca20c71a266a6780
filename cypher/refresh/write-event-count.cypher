// :param {events: 0}
CYPHER 5
MATCH (meta:Ramble)
SET meta.events = toInteger($events)
