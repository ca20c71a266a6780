// :param {token: 'abc', body: '{}', events: 0, settings: null}
CYPHER 5
MATCH (meta:Ramble {id: 'meta'})
SET meta.events = meta.events + toInteger($events), meta.settings = coalesce($settings, meta.settings)
CREATE (:RambleChange {clock: meta.clock, token: $token, at: timestamp(), body: $body})
