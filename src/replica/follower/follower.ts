/** Copies a journal into one store, until stopped or in doubt. */
import { type Fetched, type Journal, JournalError } from '../../journal/journal.js';
import type { Store } from '../../store/store.js';
import { type Condition, firstToEnd } from '../condition.js';
import type { Environment } from '../environment.js';
import type { ReadWriteLock } from '../lock.js';
import { type CatchUp, catchUpOf } from './catch-up.js';
import { Holding, type Step, type Stray } from './holding.js';
import type { Doubt } from './notes.js';
import { type AppliedRevision, revisionsIn } from './revisions.js';
import { watchForMisses } from './watchdog.js';

const MIB = 1024 * 1024;
/** Fetching runs no further ahead of applying. */
const READ_AHEAD_BYTES = 8 * MIB;
/** More than this with no whole revision in it is a compacted backlog, which a rebuild takes in bounded memory. */
const MOST_HELD_BYTES = 128 * MIB;
const PIECE_RECORDS = 512;
const SAVE_MILLIS = 10_000;
const RETRY_MILLIS = 200;

export interface FollowerParts {
  readonly journal: Journal;
  readonly store: Store;
  readonly lock: ReadWriteLock;
  readonly environment: Environment;
  /** Notified whenever the follower has fetched or applied something. */
  readonly changed: Condition;
  readonly starts: readonly number[];
  readonly ends: readonly number[];
  readonly eager: boolean;
  onRevision?(revision: AppliedRevision): void;
  onStray(stray: Stray): void;
  onUnreachable?(): void;
}

const sum = (numbers: readonly number[]): number => numbers.reduce((a, b) => a + b, 0);

/** Decoded and applied a piece at a time, records die young and cost the garbage collector next to nothing. */
function* piecesOf({ records, next, end }: Fetched): Iterable<Fetched> {
  for (let from = 0; from === 0 || from < records.length; from += PIECE_RECORDS) {
    const until = from + PIECE_RECORDS;
    yield { records: records.slice(from, until), next: records[until]?.offset ?? next, end };
  }
}

export class Follower {
  readonly holding: Holding;
  private readonly began: { readonly time: number; readonly offsets: number };
  /** Counts fetches, so that the applying task can tell whether there is news. */
  private arrivals = 0;
  private isApplying = false;

  constructor(private readonly parts: FollowerParts) {
    const { journal, store, starts, ends, eager, environment } = parts;
    this.holding = new Holding({ source: journal.name, progress: store.progress, starts, ends, eager });
    this.began = { time: environment.now(), offsets: this.offsetsFetched() };
  }

  /** Whether the store has had a whole revision that is no older than the journal was at the start. */
  get hasCaughtUp(): boolean {
    return this.holding.proved !== undefined && this.holding.hasSettled(this.parts.ends);
  }

  get catchUp(): CatchUp {
    const { time, offsets } = this.began;
    const { ends, environment } = this.parts;
    return catchUpOf(this.offsetsFetched() - offsets, sum(ends) - offsets, environment.now() - time);
  }

  /** Undefined when stopped, with its progress saved. Rejects when the store fails. */
  async run(signal: AbortSignal): Promise<Doubt | undefined> {
    const doubt = await firstToEnd(signal, [
      (stop) => this.applyAll(stop),
      (stop) => watchForMisses(this.holding, this.parts, stop),
      ...this.holding.lanes.map((_, partition) => (stop: AbortSignal) => this.fetchAll(partition, stop)),
    ]);
    if (!doubt) await this.apply(this.holding.checkpoint());
    return doubt;
  }

  private offsetsFetched(): number {
    return sum(this.holding.lanes.map(({ fetched }) => fetched));
  }

  private async fetchAll(partition: number, signal: AbortSignal): Promise<Doubt | undefined> {
    const { journal, changed } = this.parts;
    while (await changed.until(() => this.wantsMore(partition), { signal })) {
      const offset = this.holding.lanes[partition]?.fetched ?? 0;
      try {
        const fetched = await journal.fetch(partition, offset, signal);
        for (const piece of this.holding.isLoading ? piecesOf(fetched) : [fetched]) {
          if (signal.aborted) break;
          const doubt = this.receive(partition, piece);
          if (doubt) return doubt;
          if (piece.next !== fetched.next) await changed.pause(0, signal);
        }
      } catch (error) {
        if (!(error instanceof JournalError)) throw error;
        if (error.failure === 'missing') return { suspect: 'journal', reason: 'it no longer exists' };
        if (error.failure === 'out-of-range') {
          return { suspect: 'journal', reason: `partition ${partition} no longer has offset ${offset}` };
        }
        this.parts.onUnreachable?.();
        await changed.pause(RETRY_MILLIS, signal);
      }
    }
    return undefined;
  }

  private receive(partition: number, fetched: Fetched): Doubt | undefined {
    const strays = this.holding.receive(partition, fetched, this.parts.environment.wallTime());
    for (const stray of strays) this.parts.onStray(stray);
    if (this.holding.proved !== undefined && strays.some(({ rival }) => rival)) {
      return { suspect: 'journal', reason: 'it holds a revision of another journal' };
    }
    this.arrivals++;
    this.parts.changed.notify();
    return undefined;
  }

  /** A partition at the frontier is never kept waiting for long: the others wait for it. */
  private wantsMore(partition: number): boolean {
    const { lanes, frontier, isLoading } = this.holding;
    const lane = lanes[partition];
    if (!lane) return false;
    if (lane.bytes < READ_AHEAD_BYTES / lanes.length) return true;
    return !this.isApplying && !isLoading && lane.delivered === frontier;
  }

  private async applyAll(signal: AbortSignal): Promise<Doubt | undefined> {
    const { changed, environment } = this.parts;
    let saved = environment.now();
    while (!signal.aborted) {
      const seen = this.arrivals;
      const isSaveDue = environment.now() - saved >= SAVE_MILLIS;
      const step = this.holding.next() ?? (isSaveDue ? this.holding.checkpoint() : undefined);
      if (step) {
        await this.apply(step);
        saved = environment.now();
      } else if (this.holding.bytes > MOST_HELD_BYTES) {
        return { suspect: 'store', reason: 'the store is too far behind to catch up revision by revision' };
      } else {
        this.holding.settle();
        changed.notify();
        await changed.until(() => this.arrivals !== seen, { signal });
      }
    }
    return undefined;
  }

  private async apply(step: Step): Promise<void> {
    const { store, lock, changed } = this.parts;
    const before = this.holding.proved;
    this.isApplying = true;
    const entries = await lock.write(async () => {
      if (await store.apply(step)) return this.holding.commit(step);
      this.holding.refute(step);
      return [];
    });
    this.isApplying = false;
    const { head } = step.notes;
    if (head && this.holding.proved !== before) {
      const loaded = { since: head.revision, revision: head.revision, time: head.time, changes: [] };
      const revisions = before === undefined ? [loaded] : revisionsIn(entries, before);
      for (const revision of revisions) this.parts.onRevision?.(revision);
    }
    changed.notify();
  }
}
