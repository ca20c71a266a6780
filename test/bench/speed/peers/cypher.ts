// The same formulas as one Cypher statement each. They read the degrees that Ramble stores, which is their fastest form.

export const USER_CF = `
MATCH (user:User {id: $id})
CALL (user) { MATCH (user)-[:INTERACTED]->(item) RETURN collect(item) AS seen }
CALL (user) {
  MATCH (user)-[:INTERACTED]->()<-[:INTERACTED]-(other)
  WITH user, other, count(*) AS shared
  WITH other, shared / sqrt(user.degree * other.degree) AS similarity
  ORDER BY similarity DESC, other.id LIMIT 80
  MATCH (other)-[edge:INTERACTED]->(item)
  RETURN item, sum(similarity * edge.weight) AS score
}
WITH * WHERE NOT item IN seen
RETURN item.id AS id, score ORDER BY score DESC, id LIMIT 10`;

const NEAREST = `
  MATCH (held)<-[:INTERACTED]-()-[:INTERACTED]->(item)
  WITH held, item, count(*) AS shared
  WITH item, shared / sqrt(held.degree * item.degree) AS similarity
  RETURN item, similarity ORDER BY similarity DESC, item.id LIMIT 10`;

export const ITEM_CF = `
MATCH (user:User {id: $id})-[edge:INTERACTED]->(held)
CALL (held) { ${NEAREST} }
WITH user, item, sum(similarity * edge.weight) AS score WHERE NOT EXISTS { (user)-[:INTERACTED]->(item) }
RETURN item.id AS id, score ORDER BY score DESC, id LIMIT 10`;

export const SIMILAR_ITEMS = `
MATCH (held:Item {id: $id})
CALL (held) { ${NEAREST} }
RETURN item.id AS id, similarity AS score`;

export const GDS_PROJECT = `
CALL gds.graph.project('bench', ['User', 'Item'], {INTERACTED: {orientation: 'UNDIRECTED', properties: 'weight'}})`;

/** Its error after n rounds is about 0.85^n, so 86 of them give 1e-6. */
export const gdsWalk = (weighted: boolean) => `
MATCH (user:User {id: $id})
CALL gds.pageRank.stream('bench', {sourceNodes: [user], dampingFactor: 0.85, maxIterations: 86, tolerance: 1e-12,
  concurrency: 2 ${weighted ? ", relationshipWeightProperty: 'weight'" : ''}})
YIELD nodeId, score
RETURN nodeId, score ORDER BY score DESC LIMIT 10`;

export const STREAM_EDGES = `
UNWIND $ids AS id
MATCH (user:User {id: id})
CALL (user) { MATCH (user)-[edge:INTERACTED]->(item) RETURN collect(item.id) AS items, collect(edge.weight) AS weights }
RETURN id, items, weights`;
