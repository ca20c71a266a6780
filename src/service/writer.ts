import { type Item, type ItemPatch, patchItem } from '../core/catalog/item.js';
import { checkEvent, groupByPair, type UserEvent } from '../core/events/event.js';
import { checkFollow, type FollowChange } from '../core/events/follow.js';
import { patchWeighting, type WeightingPatch } from '../core/events/kinds.js';
import { checkId, checkLength } from '../core/input/checks.js';
import { LIMITS } from '../core/input/limits.js';
import { SCORERS } from '../core/scorers/scorers.js';
import { applyTuning, type Tuning } from '../core/scorers/tuning.js';
import type { Settings } from '../core/settings.js';
import { BatchSizer } from './batch-sizer.js';
import { Draft } from './draft.js';
import { GroupCommit, type Mutation } from './group-commit.js';
import type { Store } from './store.js';

export interface RecordedCounts {
  readonly recorded: number;
  readonly duplicates: number;
}

export interface SettingsPatch extends WeightingPatch {
  /** Replaces AUTO's stored settings. */
  readonly auto?: Tuning;
}

/** Every call is all or nothing, and resolves after its commit. */
export class Writer {
  readonly commits: GroupCommit;

  constructor(private readonly store: Store) {
    this.commits = new GroupCommit(store);
  }

  /** Stores the events as they are: one without a time stays undated. */
  async recordEvents(events: readonly UserEvent[]): Promise<RecordedCounts> {
    checkLength('events', events, LIMITS.entriesPerCall);
    return this.commits.submit(recording(events));
  }

  /**
   * The bulk path, which is all or nothing only by batch; running it again completes it.
   * It is fastest when each user's events are adjacent.
   */
  async importEvents(
    chunks: AsyncIterable<readonly UserEvent[]> | Iterable<readonly UserEvent[]>,
    onProgress?: (soFar: RecordedCounts) => void,
  ): Promise<RecordedCounts> {
    let counts = { recorded: 0, duplicates: 0 };
    const sizer = new BatchSizer();
    for await (const batch of sizer.batches(chunks)) {
      const { reads, apply } = recording(batch);
      const { recorded, duplicates } = await sizer.time(batch.length, () =>
        this.store.write(async (transaction) => {
          const draft = await Draft.open(transaction, reads);
          const result = apply(draft);
          await draft.save();
          return result;
        }),
      );
      counts = { recorded: counts.recorded + recorded, duplicates: counts.duplicates + duplicates };
      onProgress?.(counts);
    }
    return counts;
  }

  /** Resolves to the items as they now are, one for each patch, and how many patches changed something. */
  async upsertItems(patches: readonly ItemPatch[]): Promise<{ items: Item[]; changed: number }> {
    checkLength('items', patches, LIMITS.entriesPerCall);
    return this.commits.submit({
      size: patches.length,
      reads: { items: patches.map(({ id }) => id) },
      apply(draft) {
        const patched = new Map<string, Item>();
        const steps = patches.map((patch, index) => {
          const item = patchItem(patched.get(patch.id) ?? draft.item(patch.id), patch, `items[${index}].`);
          patched.set(patch.id, item);
          return item;
        });
        const changed = steps.filter((item) => draft.setItem(item)).length;
        return { items: patches.map(({ id }) => draft.item(id)), changed };
      },
    });
  }

  /** Following creates both users if need be. */
  async setFollows(follows: readonly FollowChange[]): Promise<{ changed: number }> {
    checkLength('follows', follows, LIMITS.entriesPerCall);
    follows.forEach(checkFollow);
    return this.commits.submit({
      size: follows.length,
      reads: { pairs: usersAlone(follows.flatMap(({ user, followee }) => [user, followee])), follows },
      apply: (draft) => ({ changed: follows.filter((follow) => draft.setFollow(follow)).length }),
    });
  }

  async createUsers(ids: readonly string[]): Promise<void> {
    checkLength('users', ids, LIMITS.entriesPerCall);
    for (const [index, id] of ids.entries()) checkId(`users[${index}]`, id);
    return this.commits.submit({
      size: ids.length,
      reads: { pairs: usersAlone(ids) },
      apply(draft) {
        for (const id of ids) draft.ledger.addUser(id);
      },
    });
  }

  async updateSettings(patch: SettingsPatch): Promise<Settings> {
    return this.store.write(async (transaction) => {
      const draft = await Draft.open(transaction, {});
      const auto = patch.auto ?? draft.settings.auto;
      applyTuning('AUTO', SCORERS.AUTO.defaults, auto, 'auto.');
      const settings = { ...draft.settings, ...patchWeighting(draft.settings, patch), auto };
      draft.newSettings = settings;
      await draft.save();
      return settings;
    });
  }
}

function recording(events: readonly UserEvent[]): Mutation<RecordedCounts> {
  const grouped = groupByPair(events);
  return {
    size: events.length,
    reads: { pairs: new Map(Array.from(grouped, ([user, items]) => [user, [...items.keys()]])) },
    apply({ settings, ledger }) {
      // Checked under the lock, against the kinds as they are now.
      for (const [index, event] of events.entries()) checkEvent(event, settings, `events[${index}].`);
      const recorded = ledger.record(grouped);
      return { recorded, duplicates: events.length - recorded };
    },
  };
}

function usersAlone(ids: readonly string[]): Map<string, string[]> {
  return new Map(ids.map((id) => [id, []]));
}
