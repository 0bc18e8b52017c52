/** Reads a live registry with only the routes that Confluent, Karapace and Redpanda all have. The rest is optional. */
import { isDeepStrictEqual } from 'node:util';
import type { JsonObject } from '../../registry/model.js';
import { inParallel } from '../../support/concurrency.js';
import type { ConfluentApi } from './api.js';
import type { Inventory, SourceSchema } from './inventory.js';

const REQUESTS_AT_ONCE = 48;

type OnProgress = (stage: string, done: number, total?: number) => void;

async function readSettings(api: ConfluentApi, inventory: Inventory, level: string): Promise<void> {
  const below = level && `/${encodeURIComponent(level)}`;
  const config = await api.optional<JsonObject>(`/config${below}`);
  const { mode } = (await api.optional<{ mode?: string }>(`/mode${below}`)) ?? {};
  // Karapace answers with the registry's mode for every subject.
  const isInherited = level !== '' && mode === inventory.settings.get('')?.mode;
  inventory.set(level, { config, mode: isInherited ? undefined : mode });
}

function substanceOf({ id, schema, schemaType, references, metadata, ruleSet, guid }: SourceSchema): unknown[] {
  return [id, schema, schemaType ?? 'AVRO', references ?? [], metadata ?? {}, ruleSet ?? {}, guid ?? ''];
}

/** Saves a request for each version, while a sample of each page is what that request would give. */
async function readListing(
  api: ConfluentApi,
  inventory: Inventory,
  subjects: ReadonlySet<string>,
  onProgress: OnProgress,
): Promise<void> {
  let done = 0;
  for await (const page of api.listing()) {
    const schemas = page.filter((each) => subjects.has(each?.subject));
    const sample = schemas.find(({ references }) => references?.length) ?? schemas[0];
    const alone = sample && (await api.version(sample));
    if (!sample || !alone || !isDeepStrictEqual(substanceOf(sample), substanceOf(alone))) return;
    for (const schema of schemas) inventory.put(schema);
    onProgress('Reading versions', (done += schemas.length));
  }
}

/** The subject's own lists decide which versions it has, since a paged listing shifts under writes. */
async function readSubject(api: ConfluentApi, inventory: Inventory, subject: string): Promise<void> {
  const all = await api.versions(subject, true);
  const live = new Set(await api.versions(subject, false));
  const versions = new Set([...all, ...live]);
  const listed = inventory.subjects.get(subject);
  for (const row of listed?.values() ?? []) {
    if (versions.delete(row.version)) row.deleted = !live.has(row.version);
    else listed?.delete(row.version);
  }
  for (const version of versions) {
    const schema = await api.version({ subject, version });
    if (schema) inventory.put({ ...schema, subject, version, deleted: !live.has(version) });
    else
      inventory.warnings.push(
        `${subject}, version ${version}: Left out, since the source lists it but does not give it.`,
      );
  }
  await readSettings(api, inventory, subject);
}

export async function readRegistry(api: ConfluentApi, inventory: Inventory, onProgress: OnProgress): Promise<void> {
  const subjects = await api.subjects();
  await readSettings(api, inventory, '');
  const contexts = (await api.optional<string[]>('/contexts')) ?? [];
  for (const context of contexts.filter((name) => name !== '.')) await readSettings(api, inventory, `:${context}:`);
  if (contexts.length > 0) {
    // Only recent releases have this level; others may refuse the name.
    await readSettings(api, inventory, ':.__GLOBAL:').catch(() => undefined);
  }
  await readListing(api, inventory, new Set(subjects), onProgress);
  let done = 0;
  await inParallel(subjects, REQUESTS_AT_ONCE, async (subject) => {
    await readSubject(api, inventory, subject);
    onProgress('Reading subjects', ++done, subjects.length);
  });
  const [row] = inventory.rows();
  const { maxId = 0 } =
    (row && (await api.optional<{ maxId?: number }>(`/schemas/ids/${row.id}?fetchMaxId=true`))) ?? {};
  inventory.highestId = Math.max(inventory.highestId, maxId);
}
