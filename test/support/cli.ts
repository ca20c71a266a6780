import { spawn } from 'node:child_process';
import { tmpdir } from 'node:os';
import { fileURLToPath } from 'node:url';
import { afterAll, inject, vi } from 'vitest';
import type {} from './start-neo4j.js';

const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

interface CommandOptions {
  /** Added to the environment. `undefined` removes a variable: without NEO4J_URI, a command manages its own Neo4j. */
  env?: Record<string, string | undefined>;
  input?: string | Buffer;
  cwd?: string;
}

const running = new Set<ReturnType<typeof startProcess>>();
afterAll(() => Promise.all([...running].map((command) => command.stop())));

/** Runs the built `ramble` to its end, against the test database. Resolves, whatever the exit code. */
export function runRamble(args: string[], options: CommandOptions = {}) {
  return startRamble(args, options).ended;
}

/** Starts the built `ramble` against the test database. If it outlives the test file, it is stopped. */
export function startRamble(args: string[], options: CommandOptions = {}) {
  const neo4j = inject('neo4j');
  const database = neo4j && { NEO4J_URI: neo4j.uri, NEO4J_USERNAME: neo4j.username, NEO4J_PASSWORD: neo4j.password };
  return startProcess(process.execPath, [MAIN, ...args], { ...options, env: { ...database, ...options.env } });
}

export function startProcess(file: string, args: string[], { env, input, cwd = tmpdir() }: CommandOptions = {}) {
  // In a process group of its own, as in a terminal.
  const child = spawn(file, args, { cwd, env: { ...process.env, ...env }, detached: true });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      output[stream] += text;
    });
  }
  // A command may end without reading its input.
  child.stdin.on('error', () => {}).end(input);

  let over = false;
  const ended = new Promise<{ code: number | null; signal: string | null; stdout: string; stderr: string }>(
    (resolve, reject) => {
      child.on('error', reject).on('close', (code, signal) => {
        over = true;
        running.delete(command);
        resolve({ code, signal, ...output });
      });
    },
  );

  const command = {
    child,
    /** What it has printed so far. */
    output,
    ended,
    /** Waits until either stream matches, and returns the match. Fails if the command ends first. */
    async waitFor(pattern: RegExp, timeout = 100_000): Promise<RegExpExecArray> {
      const printed = () => `${output.stdout}\n${output.stderr}`;
      await vi.waitUntil(() => over || pattern.test(printed()), { timeout, interval: 25 }).catch(() => {});
      const match = pattern.exec(printed());
      if (!match) throw new Error(`Expected ${pattern} from ${args.join(' ')}, which printed:\n${printed()}`);
      return match;
    },
    /** Signals the whole process group, as Ctrl-C does, and waits for the end. */
    stop(signal: NodeJS.Signals = 'SIGINT'): typeof ended {
      if (!over) process.kill(-(child.pid as number), signal);
      return ended;
    },
  };
  running.add(command);
  return command;
}
