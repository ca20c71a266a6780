import { join, resolve } from 'node:path';
import spawn from 'nano-spawn';
import { missingTool } from './missing-tool.js';
import type { Release } from './release.js';

export interface Java {
  command: string;
  /** All that `java -version` prints. */
  build: string;
}

/** The Java of JAVA_HOME, or else of PATH, if it can run this release. */
export async function findJava({ version: neo4j, minimumJava }: Release): Promise<Java> {
  const { JAVA_HOME } = process.env;
  const command = JAVA_HOME ? resolve(JAVA_HOME, 'bin', 'java') : 'java';
  const need = `Ramble runs its own Neo4j ${neo4j}, which needs Java ${minimumJava} or later`;
  const remedy = 'Install Java 21 and Maven';

  const { output } = await spawn(command, ['-version']).catch((cause: unknown) => {
    throw missingTool(
      `${need}, and found none ${JAVA_HOME ? `in JAVA_HOME (${JAVA_HOME})` : 'on PATH'}.`,
      remedy,
      cause,
    );
  });
  const version = /version "([\d._]+)/.exec(output)?.[1] ?? 'of an unknown version';
  if (!(Number.parseInt(version, 10) >= minimumJava)) throw missingTool(`${need}, and found Java ${version}.`, remedy);
  return { command, build: output };
}

/** The working folder and environment of a JVM whose Neo4j home is `path`. */
export function javaContext(path: string) {
  // In the C locale, Java cannot open a path that is not ASCII.
  const locale = process.platform === 'linux' ? { LC_ALL: 'C.UTF-8' } : undefined;
  return { cwd: path, env: { ...process.env, ...locale, NEO4J_HOME: path, NEO4J_CONF: join(path, 'conf') } };
}
