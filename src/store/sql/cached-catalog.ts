import { keyText, type Entities, type Key, type Kind, type RecordedChange } from '../../registry/kinds.js';
import type { ArtifactKey, Version } from '../../registry/model.js';
import type { FindOptions, Page, Search, SearchKind, Where } from '../../registry/view.js';
import { Bookmarks } from './bookmarks.js';
import { AnswerCache, keySlot, matchSlot } from './cache.js';
import { SqlCatalog } from './catalog.js';
import { scanStatement } from './lookups.js';
import { Presence } from './presence.js';
import { pageStatement } from './search.js';
import { asksForTip, Tips } from './tips.js';

/** Answers without the database a repeated `get` or `find`, and most of those that would find nothing. */
export class CachedCatalog extends SqlCatalog {
  private readonly cache = new AnswerCache();
  private readonly tips = new Tips();
  private bookmarks: Bookmarks | undefined;
  protected presence = this.blankPresence();

  override async get<K extends Kind>(kind: K, key: Key<K>): Promise<Entities[K] | undefined> {
    if (this.presence.rulesOut(kind, key)) return undefined;
    const question = keyText(kind, key);
    let found = this.cache.recall(question);
    if (!found) {
      const fetching = this.fetchByKey(kind, key);
      found = await this.cache.learn(kind, question, keySlot(kind, key), fetching);
      if (found.length === 0) await this.presence.miss();
    }
    return found[0] as Entities[K] | undefined;
  }

  override async find<K extends Kind>(kind: K, where: Where<K>, options: FindOptions<K> = {}): Promise<Entities[K][]> {
    if (this.presence.rulesOut(kind, where)) return [];
    if (kind === 'version' && asksForTip(where, options)) {
      return [...(await this.tip(where as ArtifactKey, options.orderBy))] as Entities[K][];
    }
    const question = `${kind} ${options.orderBy} ${options.descending} ${options.limit} ${JSON.stringify(where)}`;
    let found = this.cache.recall(question);
    if (!found) {
      const fetching = this.fetch(kind, this.statementToFind(kind, where, options));
      found = await this.cache.learn(kind, question, matchSlot(kind, where), fetching);
      if (found.length === 0) await this.presence.miss();
    }
    // The caller may sort it.
    return found.slice() as Entities[K][];
  }

  override async search<K extends SearchKind>(kind: K, search: Search<K>): Promise<Page<Entities[K]>> {
    if (!Bookmarks.suit(kind, search)) return super.search(kind, search);
    const items = await (this.bookmarks ??= new Bookmarks()).page(
      search as Search<'version'>,
      async (rest, from) =>
        (await this.fetch('version', pageStatement(this.reader.dialect, kind, rest, from))).entities,
    );
    return { items: items, count: 0 };
  }

  /** Call it once the changes can be read. */
  protected noteChanges(changes: readonly RecordedChange[]): void {
    this.cache.invalidate(changes);
    this.presence.note(changes);
    this.bookmarks = undefined;
    const risen = this.tips.move(changes);
    // The artifact's next version will be compared with this content.
    for (const change of risen.size > 0 ? changes : []) {
      if ((change.kind === 'content' || change.kind === 'blob') && risen.has(change.entity?.sha256 ?? ''))
        this.cache.offer(change);
    }
  }

  protected forgetAll(): void {
    this.cache.clear();
    this.tips.clear();
    this.bookmarks = undefined;
    this.presence = this.blankPresence();
  }

  private tip(artifact: ArtifactKey, orderBy: 'order' | 'position'): readonly Version[] | Promise<readonly Version[]> {
    const known = this.tips.recall(artifact, orderBy);
    if (known) return known;
    const statement = this.statementToFind('version', artifact, { orderBy, descending: true, limit: 1 });
    return this.tips.learn(artifact, orderBy, this.fetch('version', statement));
  }

  private blankPresence(): Presence {
    return new Presence(async (kind, after) => {
      const statement = scanStatement(this.reader.dialect, kind, after, { skipsBytes: true });
      return (await this.fetch(kind, statement)).entities;
    });
  }
}
