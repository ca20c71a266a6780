#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { RambleError } from '../core/errors.js';
import { demoCommand } from './demo.js';
import { endProcess } from './end-process.js';
import { evaluateCommand } from './evaluate.js';
import { expireCommand } from './expire.js';
import { exportCommand } from './export.js';
import { importCommand } from './import.js';
import { kindsCommand } from './kinds.js';
import { recommendCommand } from './recommend.js';
import { recommendAllCommand } from './recommend-all.js';
import { refreshCommand } from './refresh.js';
import { restoreCommand } from './restore.js';
import { serveCommand } from './serve.js';
import { tokenCommand } from './token.js';
import { tuneCommand } from './tune.js';

const { version, description } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));

const EXAMPLES = `
Examples:
  ramble demo
  ramble import events ratings.csv
  ramble import items movies.csv
  ramble recommend 1
  ramble serve

Without NEO4J_URI, Ramble runs a Neo4j of its own, with its data under RAMBLE_HOME (default .ramble).`;

const program = new Command('ramble').description(description).version(version).addHelpText('after', EXAMPLES);
program.addCommand(demoCommand());
program.addCommand(serveCommand());
program.addCommand(importCommand());
program.addCommand(recommendCommand());
program.addCommand(evaluateCommand());
program.addCommand(tuneCommand());
program.addCommand(tokenCommand());
program.addCommand(recommendAllCommand());
program.addCommand(kindsCommand());
program.addCommand(exportCommand());
program.addCommand(restoreCommand());
program.addCommand(refreshCommand());
program.addCommand(expireCommand());

try {
  await program.parseAsync();
} catch (error) {
  // Anything else is a fault in Ramble, and its stack is what a report needs.
  console.error(error instanceof RambleError ? error.message : error);
  process.exitCode = 1;
}
endProcess();
