import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Java } from './java.js';

// The JVM aborts the whole dump at a line of over 4,096 characters, though it writes such lines itself.
const LONGEST_LINE = 4000;

// Runs in a process of its own, after the command has ended. The rename keeps a half-written archive from any JVM.
const BUILD_SCRIPT = `
  const [file, java, ...options] = process.argv.slice(1);
  require('node:os').setPriority(19);
  const dump = ['-Xshare:dump', '-XX:SharedArchiveFile=' + file + '.partial', ...options];
  require('node:child_process').execFileSync(java, dump, { stdio: 'ignore', windowsHide: true });
  require('node:fs').renameSync(file + '.partial', file);
`;

/**
 * The JVM's class data sharing: with Neo4j's classes parsed and verified ahead of time, it starts about a third sooner.
 * The first run lists the classes that it loads, and the archive is built from that list in the background.
 */
export interface ClassArchive {
  file: string;
  classList: string;
  java: string;
  classPath: string;
}

/** An archive serves one build of Java and one set of jars, with or without plugins after them. */
export function describeArchive(java: Java, jars: string, classList: string): ClassArchive {
  const build = createHash('sha256').update(java.build).digest('hex').slice(0, 8);
  return { file: `${jars}-${build}.jsa`, classList, java: java.command, classPath: join(jars, '*') };
}

export function archiveOption({ file, classList }: ClassArchive): string {
  return existsSync(file) ? `-XX:SharedArchiveFile=${file}` : `-XX:DumpLoadedClassList=${classList}`;
}

/** For after a clean run. Tried once for each archive, and never an error: without one, Neo4j only starts slower. */
export async function buildArchiveOnce({ file, classList, java, classPath }: ClassArchive): Promise<void> {
  const sharedList = `${file}.classes`;
  try {
    const lines = (await readFile(classList, 'utf8')).split('\n').slice(0, -1);
    await writeFile(sharedList, `${lines.filter((line) => line.length < LONGEST_LINE).join('\n')}\n`, { flag: 'wx' });
  } catch {
    return;
  }
  const args = ['--eval', BUILD_SCRIPT, file, java, `-XX:SharedClassListFile=${sharedList}`, '-cp', classPath];
  spawn(process.execPath, args, { detached: true, stdio: 'ignore', windowsHide: true })
    .on('error', () => {})
    .unref();
}
