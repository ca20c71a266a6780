import type { Follow } from '../core/events/follow.js';
import type { Weighting } from '../core/events/kinds.js';
import { type Agenda, EMPTY_AGENDA } from '../service/jobs/agenda.js';
import type { JobStatements, Mended } from '../service/transaction.js';
import type { Run } from './connection.js';
import { mendItems } from './hand-edits/mend-items.js';
import { mendUsers } from './hand-edits/mend-users.js';

export class Neo4jJobStatements implements JobStatements {
  constructor(private readonly run: Run) {}

  async itemsOfUser(user: string, after: string, limit: number): Promise<string[]> {
    return (await this.run('jobs/items-of-user', { user, after, limit }))[0].get('ids');
  }

  async usersOfItem(item: string, limit: number): Promise<string[]> {
    return (await this.run('jobs/users-of-item', { item, limit }))[0].get('ids');
  }

  async followsOfUser(user: string, limit: number): Promise<Follow[]> {
    return (await this.run('jobs/follows-of-user', { user, limit })).map((record) => record.toObject() as Follow);
  }

  async deleteUser(id: string): Promise<void> {
    await this.run('jobs/delete-user', { id });
  }

  async deleteItem(id: string): Promise<void> {
    await this.run('jobs/delete-item', { id });
  }

  async writeAgenda(agenda: Agenda): Promise<void> {
    await this.run('jobs/write-agenda', { agenda: JSON.stringify(agenda) });
  }

  mendUsers(after: string, size: number, weighting: Weighting): Promise<Mended & { events: number }> {
    return mendUsers(this.run, after, size, weighting);
  }

  mendItems(after: string, size: number): Promise<Mended> {
    return mendItems(this.run, after, size);
  }

  async writeEventCount(events: number): Promise<void> {
    await this.run('refresh/write-event-count', { events });
  }
}

export function parseAgenda(text: string | null | undefined): Agenda {
  return text ? JSON.parse(text) : EMPTY_AGENDA;
}
