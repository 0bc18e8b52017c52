/** Everything that is asked of formats, as plain data in and out, so that it can cross threads and replicas. */
import { LRUCache } from 'lru-cache';
import { sha256 } from '../support/hash.js';
import { detectType, loadFormat } from './catalogue.js';
import { type Difference, diff } from './diff.js';
import {
  type CompareOptions,
  type Conflict,
  type Field,
  type Format,
  type FormatType,
  type ParseLimits,
  type Problem,
  SchemaError,
  type Source,
} from './format.js';

export interface KnownSource extends Source {
  /** A hash of the text and of all that it refers to. */
  readonly fingerprint: string;
}

interface Subject {
  readonly format: Format;
  readonly text: string;
  readonly limits: ParseLimits;
  /** The task's sources, parsed: the first, or for a comparison the older (0) and the newer (1). */
  schema(index?: number): unknown;
}

const OPERATIONS = {
  detect: ({ text, limits }: Subject): Promise<FormatType | undefined> => detectType(text, limits),
  checkSyntax: ({ format, text, limits }: Subject): void => format.checkSyntax(text, limits),
  parse: (subject: Subject): void => void subject.schema(),
  validate: (subject: Subject): void => {
    const problems = subject.format.validate(subject.schema());
    if (problems.length > 0) throw new SchemaError(problems);
  },
  referenceNames: ({ format, text, limits }: Subject): string[] => format.referenceNames(text, limits),
  declaredNames: ({ format, text, limits }: Subject): string[] => format.declaredNames?.(text, limits) ?? [],
  canonical: (subject: Subject): string => subject.format.canonical(subject.schema()),
  canonicalHash: (subject: Subject, { suffix }: { suffix: string }): string =>
    sha256(subject.format.canonical(subject.schema()) + suffix),
  inline: (subject: Subject): string | undefined => subject.format.inline?.(subject.schema()),
  rewrite: ({ format, text, limits }: Subject, { targets }: { targets: [string, string][] }): string | undefined =>
    format.rewrite?.(text, new Map(targets), limits),
  fields: (subject: Subject): Field[] => subject.format.fields(subject.schema()),
  conflicts: (subject: Subject, options: CompareOptions): Conflict[] | undefined =>
    subject.format.conflicts?.(subject.schema(0), subject.schema(1), options),
  diff: (subject: Subject, { lenient }: { lenient: boolean }): Difference[] =>
    diff(subject.format, subject.schema(0), subject.schema(1), lenient),
  print: (subject: Subject, options: { normalize: boolean }): string | undefined =>
    subject.format.confluent?.print(subject.schema(), options),
  render: (subject: Subject, { format }: { format: string }): string | undefined =>
    subject.format.confluent?.render(subject.schema(), format),
};

export type Operation = keyof typeof OPERATIONS;
export type OptionsOf<O extends Operation> = Parameters<(typeof OPERATIONS)[O]>[1];
export type ValueOf<O extends Operation> = Awaited<ReturnType<(typeof OPERATIONS)[O]>>;

/** A value, or why the documents allow none. `exhausted` marks problems that come of a time or memory limit. */
export type Finding<Value = unknown> =
  | { readonly value: Value; readonly problems?: undefined; readonly exhausted?: undefined }
  | { readonly value?: undefined; readonly problems: readonly Problem[]; readonly exhausted?: true };

export interface Task {
  readonly operation: Operation;
  /** `detect` ignores it. */
  readonly type: FormatType;
  readonly sources: readonly KnownSource[];
  readonly options: unknown;
  readonly limits: ParseLimits;
}

/** Keeps a finding, which may travel in a request, small. */
const MOST_PROBLEMS = 200;

type Parsed = LRUCache<string, { schema: unknown }>;

// Sized by text; a parsed schema takes some twenty times that.
const parsedSchemas: Parsed = new LRUCache({ max: 1000, maxSize: 1_000_000 });

export function sourceSize(sources: readonly Source[], seen = new Set<Source>()): number {
  let size = 0;
  for (const source of sources) {
    if (seen.has(source)) continue;
    seen.add(source);
    const referred = source.references.map((reference) => reference.source);
    size += source.text.length + sourceSize(referred, seen);
  }
  return size;
}

function parseOnce(format: Format, source: KnownSource, limits: ParseLimits, parsed: Parsed): unknown {
  const key = `${format.type} ${limits.depth} ${limits.expansion} ${source.fingerprint}`;
  const cached = parsed.get(key);
  if (cached) return cached.schema;
  const schema = format.parse(source, limits);
  parsed.set(key, { schema }, { size: sourceSize([source]) + 1 });
  return schema;
}

async function performWith(parsed: Parsed, { operation, type, sources, options, limits }: Task): Promise<Finding> {
  const format = await loadFormat(type);
  const sourceAt = (index: number): KnownSource => {
    const source = sources[index];
    if (!source) throw new Error(`The operation ${operation} needs ${index + 1} sources.`);
    return source;
  };
  const schema = (index = 0): unknown => parseOnce(format, sourceAt(index), limits, parsed);
  try {
    return { value: await OPERATIONS[operation]({ format, text: sourceAt(0).text, limits, schema }, options as never) };
  } catch (error) {
    if (error instanceof SchemaError) return { problems: error.problems.slice(0, MOST_PROBLEMS) };
    throw error;
  }
}

export const perform = (task: Task): Promise<Finding> => performWith(parsedSchemas, task);

/** Documents that come in bulk are seldom seen again, and cost the collector less if they are dropped at once. */
export async function performAll(tasks: readonly Task[]): Promise<Finding[]> {
  const parsed: Parsed = tasks.length === 1 ? parsedSchemas : new LRUCache({ max: 2, maxSize: parsedSchemas.maxSize });
  const findings: Finding[] = [];
  for (const task of tasks) findings.push(await performWith(parsed, task));
  return findings;
}
