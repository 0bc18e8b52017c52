/**
 * Most of what a write looks up does not exist yet: its hash, its number, its id. A Bloom filter of the values that
 * the rows have says so without the database. It is filled a page at a time, as fruitless lookups show it to be worth
 * that, so a start costs nothing and a replica that only reads has none.
 */
import { KEY_FIELDS, keyParts, type Change, type Kind } from '../../registry/kinds.js';
import type { Row } from './tables.js';
import { mix, MIX_START } from './text.js';

/** 8 MB. At 1,000,000 versions it fails to rule out about one absent value in twenty. */
const BITS = 2 ** 26;
const MISSES_PER_PAGE = 32;

/** A question can be ruled out if it fixes all the fields of one of its kind's shapes. */
const SHAPES: Partial<Record<Kind, readonly (readonly string[])[]>> = {
  policy: [KEY_FIELDS.policy],
  retired: [KEY_FIELDS.retired],
  artifact: [KEY_FIELDS.artifact],
  content: [KEY_FIELDS.content, ['sha256'], ['canonicalHash']],
  version: [KEY_FIELDS.version, ['groupId', 'artifactId', 'order'], ['groupId', 'artifactId'], ['globalId']],
  blob: [KEY_FIELDS.blob],
};

type Fields = Readonly<Record<string, unknown>>;

/** The entities after a key, in key order. None at the end. */
export type ReadPage = (kind: Kind, after: Row | undefined) => Promise<readonly object[]>;

function hashOf(kind: Kind, shape: readonly string[], source: object): number | undefined {
  let hash = mix(MIX_START, kind);
  for (const field of shape) {
    const value = (source as Fields)[field];
    if (typeof value !== 'string' && typeof value !== 'number') return undefined;
    hash = mix(Math.imul(hash, field.length * 2 + 1), value);
  }
  return hash;
}

const firstBit = (hash: number): number => (hash ^ (hash >>> 15)) & (BITS - 1);
const secondBit = (hash: number): number => Math.imul(hash, 0x9e3779b1) >>> 6;

export class Presence {
  private bits: Uint8Array | undefined;
  /** The kinds that the filter does not have whole yet, in the order in which they are read. */
  private readonly unread = new Set(Object.keys(SHAPES) as Kind[]);
  private after: Row | undefined;
  private misses = 0;
  private isReading = false;

  constructor(private readonly readPage: ReadPage) {}

  /** True only if no row matches. */
  rulesOut(kind: Kind, where: object): boolean {
    const { bits } = this;
    if (!bits || this.unread.has(kind)) return false;
    const isSet = (bit: number): boolean => ((bits[bit >>> 3] as number) & (1 << (bit & 7))) !== 0;
    for (const shape of SHAPES[kind] ?? []) {
      const hash = hashOf(kind, shape, where);
      if (hash !== undefined) return !isSet(firstBit(hash)) || !isSet(secondBit(hash));
    }
    return false;
  }

  /** Call it once the changes can be read: a page that was read before may lack them. */
  note(changes: readonly Change[]): void {
    if (this.bits) for (const { kind, entity } of changes) if (entity) this.add(this.bits, kind, entity);
  }

  /** Call it when the database found nothing. */
  async miss(): Promise<void> {
    if (this.unread.size === 0 || this.isReading || ++this.misses % MISSES_PER_PAGE !== 0) return;
    const bits = (this.bits ??= new Uint8Array(BITS / 8));
    this.isReading = true;
    try {
      for (const kind of this.unread) {
        const entities = await this.readPage(kind, this.after);
        for (const entity of entities) this.add(bits, kind, entity);
        const last = entities.at(-1);
        this.after = last && keyParts<Kind>(kind, last);
        if (last) return;
        this.unread.delete(kind);
      }
    } finally {
      this.isReading = false;
    }
  }

  private add(bits: Uint8Array, kind: Kind, entity: object): void {
    const set = (bit: number): number => (bits[bit >>> 3] = (bits[bit >>> 3] as number) | (1 << (bit & 7)));
    for (const shape of SHAPES[kind] ?? []) {
      const hash = hashOf(kind, shape, entity);
      if (hash === undefined) continue;
      set(firstBit(hash));
      set(secondBit(hash));
    }
  }
}
