// Tests wipe their database. Neither they nor the commands that they start may ever find the developer's own.
for (const name of Object.keys(process.env)) {
  if (/^(NEO4J_|RAMBLE_(?!TEST_|NEO4J_VERSION$))/.test(name)) delete process.env[name];
}
