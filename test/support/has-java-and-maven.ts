import { spawnSync } from 'node:child_process';

/** With Docker, the other storage tests need neither. */
export function hasJavaAndMaven() {
  const found = spawnSync('mvn', ['--version']).status === 0;
  if (!found) console.warn('Skipping tests of the managed Neo4j: they need Java and Maven.');
  return found;
}
