import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { afterAll, describe, expect, test } from 'vitest';
import { startProcess } from '../support/cli.js';
import { startServing } from '../support/start-serving.js';

const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'ramble-package-'));
afterAll(() => rmSync(scratch, { recursive: true, maxRetries: 3 }));

const EVENTS = 'user,item\nA,alien\nB,alien\nB,aliens\n';
const FOR_A = '{ recommendations(user: "A", algorithm: USER_CF) { edges { node { title } } } }';
const CORE_USE = `
import { MemoryGraph, type Recommendation } from 'ramble';

const graph = new MemoryGraph({ events: [{ user: 'A', item: 'a' }, { user: 'B', item: 'a' }, { user: 'B', item: 'b' }] });
const best: Recommendation = graph.recommend({ user: 'A', algorithm: 'USER_CF' }).entries[0];
console.log(best.item.id);
// @ts-expect-error Fails to compile if the types are missing, and so allow anything.
export const wrong = () => graph.recommend({ algorithm: 'GUESS' });
`;

async function run(cwd: string, file: string, ...args: string[]) {
  const { code, stdout, stderr } = await startProcess(file, args, { cwd }).ended;
  expect(code, `${file} ${args.join(' ')}\n${stdout}\n${stderr}`).toBe(0);
  return stdout;
}

const SOURCES = {
  async tarball() {
    const printed = await run(CHECKOUT, 'npm', 'pack', '--pack-destination', scratch);
    return join(scratch, printed.trim().split('\n').at(-1) as string);
  },
  // This installs the last commit, not the working tree.
  git: async () => `git+${pathToFileURL(CHECKOUT)}`,
};

describe.for(Object.entries(SOURCES))('installed from %s', ([name, source]) => {
  const project = join(scratch, `from ${name}`);
  const ramble = join(project, 'node_modules', '.bin', 'ramble');
  const serve = (command: string) => startServing((port) => startProcess(ramble, [command, ...port], { cwd: project }));

  test('it installs', async () => {
    mkdirSync(project);
    writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
    await run(project, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', await source());
    expect(await run(project, ramble, '--help')).toContain('demo');
  });

  test('the core imports with its types', async () => {
    writeFileSync(join(project, 'use.ts'), CORE_USE);
    await run(project, join(CHECKOUT, 'node_modules', '.bin', 'tsc'), '--strict', '--module', 'nodenext', 'use.ts');
    expect(await run(project, process.execPath, 'use.js')).toBe('b\n');
  });

  test('the demo serves its sample and the inspector', async () => {
    const demo = await serve('demo');
    const { recommendations } = await demo.query(
      '{ recommendations(user: "anime-fan-1") { edges { node { tags } } } }',
    );
    expect(recommendations.edges[0].node.tags).toContain('anime');
    const page = await (await fetch(demo.url)).text();
    const script = await fetch(new URL(/<script[^>]* src="([^"]+)"/.exec(page)?.[1] as string, demo.url));
    expect(script.headers.get('content-type')).toContain('javascript');
    expect(await demo.stop()).toMatchObject({ code: 0 });
  });

  test('files import and are served', async () => {
    const server = await serve('serve');
    writeFileSync(join(project, 'events.csv'), EVENTS);
    await run(project, ramble, 'import', 'events', 'events.csv');
    await run(project, ramble, 'import', 'items', 'node_modules/ramble/sample/films.csv');
    expect((await server.query(FOR_A)).recommendations.edges).toEqual([{ node: { title: 'Aliens' } }]);
    expect(await server.stop()).toMatchObject({ code: 0 });
  });
});
