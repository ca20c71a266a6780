import { totalmem } from 'node:os';
import type { Ports } from './server-folder.js';

export const LOOPBACK = '127.0.0.1';
const OPENED_PACKAGES = ['java.nio', 'java.io', 'sun.nio.ch', 'java.util.concurrent'];

/** The text of neo4j.conf. */
export function neo4jConf(ports: Ports, overrides: Record<string, string>): string {
  const settings = {
    'server.default_listen_address': LOOPBACK,
    'server.default_advertised_address': LOOPBACK,
    'server.bolt.enabled': 'true',
    'server.bolt.listen_address': `:${ports.bolt}`,
    'server.bolt.advertised_address': `:${ports.bolt}`,
    'server.http.enabled': 'true',
    'server.http.listen_address': `:${ports.http}`,
    'server.http.advertised_address': `:${ports.http}`,
    'server.http_enabled_modules': 'BROWSER',
    'dbms.security.auth_enabled': 'true',
    'dbms.usage_report.enabled': 'false',
    'client.allow_telemetry': 'false',
    // By default Neo4j Browser loads third parties' analytics scripts into the page where the password is typed.
    'dbms.security.http_static_content_security_policy_header': [
      "default-src 'self'",
      "style-src 'self' 'unsafe-inline'",
      "img-src 'self' data:",
      "font-src 'self' data:",
      `connect-src 'self' ws://${LOOPBACK}:${ports.bolt} http://${LOOPBACK}:${ports.bolt}`,
      "frame-ancestors 'none'",
    ].join('; '),
    // Browser would otherwise label each user with one of their sums.
    'browser.post_connect_cmd': `style node.User { caption: '{id}' }`,
    'server.memory.pagecache.size': `${shareOfMemory(1 / 6, 128, 8192)}m`,
    // Community Edition reads old transaction logs only to recover, and prunes them only at a checkpoint.
    'db.tx_log.rotation.retention_policy': 'keep_none',
    'db.tx_log.rotation.size': '64m',
    'db.tx_log.preallocate': 'false',
    'db.checkpoint.interval.time': '1m',
    'db.checkpoint.iops.limit': '-1',
    // A transaction's timeout is noticed no sooner than this.
    'db.transaction.monitor.check.interval': '200ms',
    // Otherwise every stop idles for seconds, waiting for clients that have already left.
    'internal.dbms.bolt.netty_server_shutdown_quiet_period': '0',
    ...overrides,
  };
  const lines = Object.entries(settings).map(([name, value]) => `${name}=${escapeProperty(value)}\n`);
  return `# Ramble rewrites this file at every start.\n${lines.join('')}`;
}

/** Started without Neo4j's own launcher, the JVM takes none of these from neo4j.conf. */
export function jvmOptions(): string[] {
  return [
    `-Xmx${shareOfMemory(1 / 6, 512, 4096)}m`,
    // Neo4j keeps its data off the heap, so pauses stay short, and this collector leaves the most CPU for the work.
    '-XX:+UseParallelGC',
    '-XX:+ExitOnOutOfMemoryError',
    '-Dfile.encoding=UTF-8',
    '-Dio.netty.tryReflectionSetAccessible=true',
    ...OPENED_PACKAGES.map((name) => `--add-opens=java.base/${name}=ALL-UNNAMED`),
  ];
}

/** In megabytes, of the machine's memory or its container's. */
function shareOfMemory(share: number, least: number, most: number): number {
  const megabytes = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY) / 2 ** 20;
  return Math.round(Math.min(most, Math.max(least, megabytes * share)));
}

/** neo4j.conf is a Java properties file: Latin-1, with backslash escapes. */
function escapeProperty(value: string): string {
  return value.replace(/[^ -~]|\\/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
