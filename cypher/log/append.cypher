// The new values are worked out before the SET; write/lock says why.
// :param {token: 'abc', body: '{}', events: 0, settings: null}
CYPHER 5
MATCH (meta:Ramble)
WITH meta, meta.events + toInteger($events) AS events, coalesce($settings, meta.settings) AS settings
SET meta.events = events, meta.settings = settings
CREATE (:RambleChange {clock: meta.clock, token: $token, at: timestamp(), body: $body})
