/** Every read, on either database. */
import { KEY_FIELDS, keyParts, type Entities, type Key, type Kind } from '../../registry/kinds.js';
import type { ArtifactKey, Content, VersionKey } from '../../registry/model.js';
import type { Catalog, FindOptions, Page, Search, SearchKind, Snapshot, Where } from '../../registry/view.js';
import { isPossible } from './batch.js';
import type { Reader } from './database.js';
import { findStatement, getStatement, referrersStatement, scanStatement } from './lookups.js';
import type { Statement } from './query.js';
import { countStatement, pageStatement } from './search.js';
import type { Row } from './tables.js';
import { Templates } from './templates.js';

export interface Fetched<Entity> {
  readonly entities: Entity[];
  /** About what they take in memory. */
  readonly bytes: number;
}

const ENTITY_OVERHEAD_BYTES = 200;

export class SqlCatalog implements Catalog {
  private readonly templates = new Templates();

  constructor(protected readonly reader: Reader) {}

  async get<K extends Kind>(kind: K, key: Key<K>): Promise<Entities[K] | undefined> {
    return (await this.fetchByKey(kind, key)).entities[0];
  }

  async find<K extends Kind>(kind: K, where: Where<K>, options: FindOptions<K> = {}): Promise<Entities[K][]> {
    return (await this.fetch(kind, this.statementToFind(kind, where, options))).entities;
  }

  async referrers(target: ArtifactKey | VersionKey): Promise<Content[]> {
    const { entities } = await this.fetch('content', referrersStatement(this.reader.dialect, target));
    return entities.sort((a, b) => a.contentId - b.contentId);
  }

  async search<K extends SearchKind>(kind: K, search: Search<K>): Promise<Page<Entities[K]>> {
    const { dialect } = this.reader;
    const { entities: items } = await this.fetch(kind, pageStatement(dialect, kind, search));
    if (search.skipCount) return { items, count: 0 };
    if (!search.offset && items.length + 1 <= (search.limit ?? Infinity)) return { items, count: items.length };
    const count = countStatement(dialect, kind, search);
    const [row] = await this.rows(count);
    return { items, count: Number(row?.[0]) };
  }

  protected async fetchByKey<K extends Kind>(kind: K, key: Key<K>): Promise<Fetched<Entities[K]>> {
    const { reader } = this;
    const fields: Record<string, unknown> = {};
    for (const field of KEY_FIELDS[kind]) fields[field] = Reflect.get(key, field);
    const statement = this.templates.statement(kind, fields, (given) =>
      getStatement(reader.dialect, kind, given as Key<K>),
    );
    const keyed = { kind, key: keyParts(kind, key) };
    return this.decodeAll(
      kind,
      await (reader.rowsOfKey && isPossible(keyed) ? reader.rowsOfKey(keyed, statement) : this.rows(statement)),
    );
  }

  protected statementToFind<K extends Kind>(kind: K, where: Where<K>, options: FindOptions<K>): Statement {
    const name = `${kind} ${options.orderBy} ${options.descending} ${options.limit}`;
    return this.templates.statement(name, where, (given) => findStatement(this.reader.dialect, kind, given, options));
  }

  protected rows({ sql, parameters, purpose }: Statement): Row[] | Promise<Row[]> {
    return this.reader.rows(sql, parameters, purpose === 'search');
  }

  protected async fetch<K extends Kind>(kind: K, statement: Statement): Promise<Fetched<Entities[K]>> {
    return this.decodeAll(kind, await this.rows(statement));
  }

  private decodeAll<K extends Kind>(kind: K, rows: readonly Row[]): Fetched<Entities[K]> {
    let bytes = 0;
    for (const [body] of rows) {
      bytes += ENTITY_OVERHEAD_BYTES + (typeof body === 'string' ? 2 * body.length : (body as Buffer).length);
    }
    return { entities: rows.map((row) => this.decode(kind, row)), bytes };
  }

  private decode<K extends Kind>(kind: K, [body, sha256, chunk]: Row): Entities[K] {
    if (kind === 'blob') return { sha256: sha256?.toString(), chunk, bytes: body } as Entities[K];
    try {
      return JSON.parse(body as string) as Entities[K];
    } catch (error) {
      throw this.reader.corrupt(error);
    }
  }
}

export class SqlSnapshot extends SqlCatalog implements Snapshot {
  constructor(
    reader: Reader,
    private readonly onClose: () => void,
  ) {
    super(reader);
  }

  async *scan<K extends Kind>(kind: K): AsyncIterable<Entities[K][]> {
    for (let after: Row | undefined; ;) {
      const { entities } = await this.fetch(kind, scanStatement(this.reader.dialect, kind, after));
      const last = entities.at(-1);
      if (!last) return;
      after = keyParts(kind, last);
      yield entities;
    }
  }

  async close(): Promise<void> {
    this.onClose();
    await this.reader.close();
  }
}
