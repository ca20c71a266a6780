import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import getPort from 'get-port';
import { expect, onTestFinished, test } from 'vitest';
import { runRamble } from '../../support/cli.js';

const JAVA_21 = `echo 'openjdk version "21.0.4" 2024-07-16' >&2`;

/** A new machine whose only programs are these shell scripts. */
function machineWith(programs: Record<string, string>) {
  const root = mkdtempSync(join(tmpdir(), 'ramble-machine-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const bin = join(root, 'bin');
  mkdirSync(bin);
  for (const [name, script] of Object.entries(programs)) {
    writeFileSync(join(bin, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }
  const unset = { NEO4J_URI: undefined, JAVA_HOME: undefined, XDG_CACHE_HOME: undefined };
  return { ...unset, PATH: bin, HOME: root, RAMBLE_HOME: join(root, 'home') };
}

async function failure(env: Record<string, string | undefined>) {
  const { code, stdout, stderr } = await runRamble(['recommend', 'someone'], { env });
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(stderr.trim().split('\n').length, stderr).toBeLessThanOrEqual(4);
  return stderr;
}

test.each([
  ['no Java', {}, /needs Java \d+ or later, and found none on PATH\.\nInstall Java/],
  ['an old Java', { java: `echo 'java version "1.8.0_402"' >&2` }, /found Java 1\.8\.0_402\.\nInstall Java/],
  ['no Maven', { java: JAVA_21 }, /could not run `mvn`\.\nInstall Maven/],
])('with %s, a command names the three ways out', async (_, programs, message) => {
  const stderr = await failure(machineWith(programs));
  expect(stderr).toMatch(message);
  expect(stderr).toMatch(/docker compose up.*NEO4J_URI/);
});

test('a JAVA_HOME without Java is named', async () => {
  const env = machineWith({ java: JAVA_21 });
  expect(await failure({ ...env, JAVA_HOME: env.RAMBLE_HOME })).toContain(`none in JAVA_HOME (${env.RAMBLE_HOME})`);
});

test('a RAMBLE_HOME that cannot be a folder is named', async () => {
  const env = machineWith({ java: JAVA_21 });
  expect(await failure({ ...env, RAMBLE_HOME: join(env.PATH, 'java') })).toContain('Set RAMBLE_HOME');
});

test("a download that breaks off gives Maven's reason and leaves no part of itself", async () => {
  const mvn = `[ "$1" = --version ] && exit; /bin/mkdir jars; : > jars/half.jar; echo '[ERROR] Connection reset'; exit 1`;
  const env = machineWith({ java: JAVA_21, mvn });
  expect(await failure(env)).toMatch(/could not download Neo4j.*\nConnection reset/);
  expect(readdirSync(env.HOME, { recursive: true }).filter((path) => /neo4j-\d/.test(String(path)))).toEqual([]);
});

test('a wrong password names the setting, and is not repeated', async () => {
  const stderr = await failure({ NEO4J_PASSWORD: 'not-the-password' });
  expect(stderr).toContain('NEO4J_PASSWORD');
  expect(stderr).not.toContain('not-the-password');
});

test.each(['bolt', 'neo4j'])('an unreachable %s:// address names its setting', async (scheme) => {
  const address = `127.0.0.1:${await getPort({ host: '127.0.0.1' })}`;
  const stderr = await failure({ NEO4J_URI: `${scheme}://${address}` });
  expect(stderr).toContain('NEO4J_URI');
});
