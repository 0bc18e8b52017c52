/** What a Confluent-compatible registry holds. Schemas wait on disk; memory has a few numbers for each version. */
import type { FormatType } from '../../formats/format.js';
import { mediaTypeFor } from '../../formats/media.js';
import { checkContract, tidied } from '../../registry/confluent/contract.js';
import { parseSubject } from '../../registry/confluent/subjects.js';
import { type ArtifactKey, type Contract, DEFAULT_GROUP, type JsonObject } from '../../registry/model.js';
import { quote } from '../../registry/refusal.js';
import type { ItemKind } from '../../registry/transfer/items.js';
import { messageOf } from '../../support/errors.js';
import { sha256 } from '../../support/hash.js';
import { ScratchFile } from '../../support/scratch-file.js';
import { faultInItem } from '../item-check.js';
import type { AnyItem, ImportSource } from '../run.js';

/** A version as the source's API or topic gives it. */
export interface SourceSchema extends Contract {
  readonly subject: string;
  readonly version: number;
  readonly id: number;
  readonly schema: string;
  readonly schemaType?: string;
  readonly references?: readonly { name: string; subject: string; version: number }[];
  readonly deleted?: boolean;
  readonly guid?: string;
  readonly ts?: number;
}

export interface Row {
  readonly subject: string;
  readonly version: number;
  readonly id: number;
  deleted: boolean;
  readonly start: number;
  readonly length: number;
}

/** A subject's, a context's (`:.name:`) or the default context's (empty). */
export interface Settings {
  config?: JsonObject;
  mode?: string;
}

export const nameOfRow = ({ subject, version }: Pick<Row, 'subject' | 'version'>): string =>
  `${subject}, version ${version}`;

function checked(kind: ItemKind, source: string, item: object): AnyItem {
  const fault = faultInItem(kind, item);
  if (fault) throw new Error(`${quote(source)} cannot be taken: ${fault}. Nothing was imported.`);
  return { kind, source, item } as AnyItem;
}

function policyOf(level: ArtifactKey, { config = {}, mode }: Settings): object {
  const { compatibilityLevel, compatibility, subject, offset, ts, ...rest } = config;
  const settings = Object.fromEntries(Object.entries(rest).filter(([, value]) => value !== null));
  return { ...level, rules: { COMPATIBILITY: compatibilityLevel ?? compatibility ?? undefined }, mode, settings };
}

export class Inventory implements ImportSource {
  readonly follow = true;
  readonly warnings: string[] = [];
  readonly subjects = new Map<string, Map<number, Row>>();
  readonly settings = new Map<string, Settings>();
  /** Also of schemas that were deleted for good, where the source still tells. */
  highestId = 0;
  private readonly file = new ScratchFile();
  /** The hash of the text that each id holds, by context. */
  private readonly texts = new Map<string, string>();
  /** A version that is left out of a listing is read once more on its own. */
  private readonly warned = new Set<string>();

  get count(): number {
    return [...this.subjects.values()].reduce((sum, { size }) => sum + size, 1 + this.settings.size);
  }

  /** The first text that an id gets is the one that its registry serves. */
  put(schema: SourceSchema): void {
    const { subject, version, id, deleted = false } = schema;
    const source = nameOfRow(schema);
    if (
      typeof subject !== 'string' ||
      typeof schema.schema !== 'string' ||
      ![version, id].every(Number.isSafeInteger)
    ) {
      throw new Error(`${quote(source)} lacks its subject, version, id or schema. Nothing was imported.`);
    }
    this.highestId = Math.max(this.highestId, id);
    const [key, hash] = [`${id} ${parseSubject(subject).groupId}`, sha256(schema.schema).slice(0, 24)];
    if ((this.texts.get(key) ?? hash) !== hash) {
      const warning = `${source}: Left out, since its id ${id} holds another schema already.`;
      if (!this.warned.has(warning)) this.warnings.push(warning);
      return void this.warned.add(warning);
    }
    this.texts.set(key, hash);
    const bytes = Buffer.from(JSON.stringify(schema, (_, value: unknown) => value ?? undefined));
    const versions = this.subjects.get(subject) ?? new Map<number, Row>();
    this.subjects.set(
      subject,
      versions.set(version, { subject, version, id, deleted, start: this.file.append(bytes), length: bytes.length }),
    );
  }

  set(level: string, settings: Settings): void {
    this.settings.set(level, { ...this.settings.get(level), ...settings });
  }

  /** By id, so that what is referred to comes first. */
  rows(): Row[] {
    return [...this.subjects.values()]
      .flatMap((versions) => [...versions.values()])
      .sort((a, b) => a.id - b.id || a.version - b.version);
  }

  schemaOf({ start, length }: Row): SourceSchema {
    return JSON.parse(this.file.read(start, length).toString()) as SourceSchema;
  }

  *items(): Iterable<AnyItem> {
    yield checked('counters', 'the highest id', { contentId: this.highestId + 1 });
    for (const row of this.rows()) yield checked('versions', nameOfRow(row), this.versionOf(row));
    for (const [level, settings] of this.settings)
      yield checked(
        'policies',
        `the config of ${level || 'the default context'}`,
        policyOf(parseSubject(level), settings),
      );
  }

  close(): void {
    this.file.close();
  }

  private versionOf(row: Row): object {
    const schema = this.schemaOf(row);
    const { schema: body, schemaType: type = 'AVRO', references = [], guid, ts } = schema;
    const key = parseSubject(row.subject);
    try {
      checkContract(schema);
    } catch (error) {
      throw new Error(`${quote(nameOfRow(row))}: ${messageOf(error)}`, { cause: error });
    }
    const { metadata, ruleSet } = tidied(schema);
    const content = {
      contentId: row.id,
      scope: key.groupId === DEFAULT_GROUP ? '' : undefined,
      type,
      body,
      guid,
      metadata,
      ruleSet,
      mediaType: mediaTypeFor(type as FormatType, body),
      references: references.map(({ name, subject, version }) => ({
        ...parseSubject(subject, key.groupId),
        version: String(version),
        name,
      })),
    };
    return {
      groupId: key.groupId,
      artifactId: key.artifactId,
      version: String(row.version),
      order: row.version,
      state: row.deleted ? 'DISABLED' : 'ENABLED',
      createdOn: ts,
      content,
    };
  }
}
