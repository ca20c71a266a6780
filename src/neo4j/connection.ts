import neo4j, { type Driver, type Record as Neo4jRecord, type Session } from 'neo4j-driver';
import { RambleError } from '../core/errors.js';
import { statement } from './statements.js';

export interface ConnectionSettings {
  readonly uri: string;
  readonly username: string;
  readonly password: string;
  /** Default: the server's default database. */
  readonly database?: string;
}

export type Parameters = Readonly<Record<string, unknown>>;
/** Runs the statement in `cypher/NAME.cypher`. */
export type Run = (name: string, parameters?: Parameters) => Promise<Neo4jRecord[]>;

/** A process that stops while it holds the clock would otherwise block every writer for good. */
const WRITE_TIMEOUT_MS = 15_000;
const ATTEMPTS = 4;

/** The driver, with Ramble's retries and errors. The driver's own retries wait a second or more, so they are not used. */
export class Connection {
  /** How many statements have been sent. */
  statements = 0;
  readonly #driver: Driver;

  constructor(private readonly settings: ConnectionSettings) {
    this.#driver = neo4j.driver(settings.uri, neo4j.auth.basic(settings.username, settings.password), {
      disableLosslessIntegers: true,
      fetchSize: -1,
      connectionTimeout: 3000,
      connectionAcquisitionTimeout: 4000,
      telemetryDisabled: true,
      notificationFilter: { minimumSeverityLevel: 'OFF' },
    });
  }

  /** One auto-commit statement. It must be safe to repeat. */
  readonly run: Run = (name, parameters) =>
    this.#attempt(async (session) => {
      this.statements++;
      return (await session.run(statement(name), parameters)).records;
    });

  /** Commits if `work` says so, and otherwise rolls back. */
  transaction<Result>(work: (run: Run) => Promise<{ result: Result; commit: boolean }>): Promise<Result> {
    return this.#attempt(async (session) => {
      // Not awaited, so that BEGIN and the first statements travel together.
      const transaction = session.beginTransaction({ timeout: WRITE_TIMEOUT_MS });
      const { result, commit } = await work(async (name, parameters) => {
        this.statements++;
        return (await transaction.run(statement(name), parameters)).records;
      });
      await (commit ? transaction.commit() : transaction.rollback());
      return result;
    });
  }

  close(): Promise<void> {
    return this.#driver.close();
  }

  async #attempt<Result>(work: (session: Session) => Promise<Result>): Promise<Result> {
    for (let attempt = 1; ; attempt++) {
      // In a cluster, write mode sends reads to the leader too, which is what makes them fresh.
      const session = this.#driver.session({ database: this.settings.database, defaultAccessMode: 'WRITE' });
      try {
        return await work(session);
      } catch (error) {
        if (attempt === ATTEMPTS || !isPassing(error)) throw this.#translate(error);
      } finally {
        await session.close().catch(() => undefined);
      }
    }
  }

  #translate(error: unknown): unknown {
    if (!(error instanceof neo4j.Neo4jError)) return error;
    const unavailable = (message: string) => new RambleError('UNAVAILABLE', message, { cause: error });
    if (error.code.startsWith('Neo.ClientError.Security.')) {
      return unavailable('Neo4j refused the sign-in. Check NEO4J_USERNAME and NEO4J_PASSWORD.');
    }
    if (error.code === 'Neo.ClientError.Database.DatabaseNotFound') {
      return unavailable('Neo4j has no such database. Check NEO4J_DATABASE.');
    }
    if (error.code === 'ServiceUnavailable' || error.code === 'SessionExpired') {
      return unavailable('Neo4j cannot be reached. Check that it is running, and that NEO4J_URI names it.');
    }
    const busy = error.retryable || error.code.startsWith('Neo.ClientError.Transaction.');
    return busy ? unavailable('Neo4j did not answer in time. Try again.') : error;
  }
}

/** A read may meet an edge that a concurrent write is deleting; at once, it is over. */
function isPassing(error: unknown): boolean {
  if (!(error instanceof neo4j.Neo4jError)) return false;
  return error.code.startsWith('Neo.TransientError.') || error.code === 'Neo.ClientError.Statement.EntityNotFound';
}
