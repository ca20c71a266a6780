CYPHER 5
MATCH (change:RambleChange) WHERE change.clock >= 0
RETURN change.clock AS clock, change.token AS token
ORDER BY clock DESC LIMIT 1
