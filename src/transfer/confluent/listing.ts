/** Reads `GET /schemas`, which saves a request for each version and two for each subject that it shows whole. */
import { isDeepStrictEqual } from 'node:util';
import { type ConfluentApi, type Listed, PAGE_END } from './api.js';
import { Census } from './census.js';
import type { Declared } from './declared.js';
import type { Inventory } from './inventory.js';
import type { SourceSchema } from './source.js';

/** A span of versions is held in memory, and shares a sample. */
const SPAN_VERSIONS = 2000;
const SPAN_CHARACTERS = 8_000_000;

export interface ListingParts {
  readonly api: ConfluentApi;
  readonly declared: Declared;
  readonly inventory: Inventory;
  readonly subjects: ReadonlySet<string>;
  onListed(count: number): void;
}

export interface Listing {
  /** Whether the inventory has all of the subject's versions, and knows which are deleted. */
  readonly settles: (subject: string) => boolean;
  /** Subjects that redirect to others. No other list has those that lack versions of their own. */
  readonly aliases: ReadonlySet<string>;
}

function substanceOf({ id, schema, schemaType, references, metadata, ruleSet, guid }: SourceSchema): unknown[] {
  return [id, schema, schemaType ?? 'AVRO', references ?? [], metadata ?? {}, ruleSet ?? {}, guid ?? ''];
}

/** In spans that end with their page, or sooner if they grow long. */
async function* spansOf(api: ConfluentApi, deleted: boolean, census: Census): AsyncIterable<Listed[]> {
  let [span, characters] = [[] as Listed[], 0];
  for await (const part of api.listing(deleted)) {
    for (const listed of part === PAGE_END ? [] : part) {
      span.push(listed);
      characters += listed?.schema?.length ?? 0;
    }
    if (part !== PAGE_END && span.length < SPAN_VERSIONS && characters < SPAN_CHARACTERS) continue;
    yield span;
    if (part === PAGE_END) census.endPage();
    [span, characters] = [[], 0];
  }
}

/** Goes on while a sample of each span is what its own request would give. */
async function readOnce(parts: ListingParts, deleted: boolean, aliases: Set<string>): Promise<Census> {
  const { api, inventory, subjects } = parts;
  const census = new Census();
  for await (const span of spansOf(api, deleted, census)) {
    const listed = span.filter((each) => subjects.has(each?.subject));
    const fresh = listed.filter(({ subject, version }) => !inventory.subjects.get(subject)?.has(version));
    if (!(await isFaithful(api, fresh))) break;
    for (const { aliases: names, ...schema } of fresh) {
      inventory.put(schema);
      for (const name of names ?? []) aliases.add(name);
    }
    for (const each of listed) census.note(each);
    parts.onListed(fresh.length);
  }
  return census;
}

/** The routes of a subject that has an alias answer for another subject, so a second sample may stand in. */
async function isFaithful(api: ConfluentApi, schemas: readonly SourceSchema[]): Promise<boolean> {
  const sample = schemas.find(({ references }) => references?.length) ?? schemas[0];
  if (!sample) return true;
  const alone = await api.version(sample);
  if (alone && isDeepStrictEqual(substanceOf(sample), substanceOf(alone))) return true;
  const others = schemas.filter(({ subject }) => subject !== sample.subject);
  const isRedirected = (await api.config(sample.subject))?.alias;
  return Boolean(isRedirected) && isFaithful(api, others);
}

export async function readListing(parts: ListingParts): Promise<Listing> {
  const aliases = new Set<string>();
  const first = await readOnce(parts, true, aliases);
  if (first.tellsDeleted) return { aliases, settles: (subject) => first.versionsOf(subject) !== undefined };
  if (!parts.declared.listsByDeleted) return { aliases, settles: () => false };
  // Karapace takes `deleted` the wrong way round. Either way, a subject that is the same in both has none.
  const second = await readOnce(parts, false, aliases);
  const settles = (subject: string): boolean => {
    const versions = first.versionsOf(subject);
    return versions !== undefined && isDeepStrictEqual(versions, second.versionsOf(subject));
  };
  return { aliases, settles };
}
