/** Resolves references, transitively, from the registry alone. */
import type { KnownSource } from '../../formats/operations.js';
import { sha256 } from '../../support/hash.js';
import { contentKey } from '../keys.js';
import { keyText } from '../kinds.js';
import type { Content, ContentKey, Reference, VersionKey } from '../model.js';
import { Refusal } from '../refusal.js';
import type { Inspector, Onlooker, Outline } from '../transaction.js';
import type { View } from '../view.js';
import { notArrived, readBlob } from './blobs.js';

export interface Document {
  readonly sha256: string;
  readonly text?: string;
  readonly references: readonly Reference[];
}

export interface Resolution {
  /** Without the references that dangle or close a circle. */
  readonly outline: Outline;
  /** The document's own references whose versions do not exist. */
  readonly dangling: readonly Reference[];
  /** References, at any depth, that lead back to where they came from. */
  readonly circular: readonly Reference[];
}

export async function contentOf(view: View, key: ContentKey): Promise<Content> {
  const content = await view.get('content', contentKey(key));
  if (!content) throw notArrived();
  return content;
}

interface ResolveOptions {
  /** The version that the document is or would become, by which a circle through it is seen. */
  readonly self?: VersionKey;
  /** What to take in place of a stored version, at any depth. */
  readonly substitute?: (reference: Reference) => Outline | undefined;
}

export async function resolve(
  inspector: Onlooker,
  document: Document,
  { self, substitute }: ResolveOptions = {},
): Promise<Resolution> {
  const { referenceDepth, referenceCount } = inspector.limits;
  const resolved = new Map<string, Outline | undefined>();
  const path = new Set(self ? [keyText('version', self)] : []);
  const dangling: Reference[] = [];
  const circular: Reference[] = [];

  const follow = async (key: string, reference: Reference, depth: number): Promise<Outline | undefined> => {
    if (depth > referenceDepth) {
      throw new Refusal('unprocessable', 'references', `References are nested more than ${referenceDepth} deep.`);
    }
    if (resolved.size >= referenceCount) {
      throw new Refusal('unprocessable', 'references', `The content refers to more than ${referenceCount} documents.`);
    }
    resolved.set(key, undefined);
    const version = await inspector.get('version', reference);
    if (!version) return undefined;
    path.add(key);
    const outline = await visit(await contentOf(inspector, version), depth);
    path.delete(key);
    resolved.set(key, outline);
    return outline;
  };

  const visit = async (visited: Document, depth: number): Promise<Outline> => {
    const references: Outline['references'][number][] = [];
    for (const reference of visited.references) {
      const key = keyText('version', reference);
      if (path.has(key)) {
        circular.push(reference);
        continue;
      }
      const outline =
        substitute?.(reference) ?? (resolved.has(key) ? resolved.get(key) : await follow(key, reference, depth + 1));
      if (outline) references.push({ name: reference.name, outline });
      else if (depth === 0) dangling.push(reference);
    }
    const links = references.map(({ name, outline }) => [name, outline.fingerprint]);
    const fingerprint = links.length > 0 ? sha256(JSON.stringify([visited.sha256, links])) : visited.sha256;
    return { fingerprint, sha256: visited.sha256, text: visited.text, references };
  };

  return { outline: await visit(document, 0), dangling, circular };
}

export async function outlineOf(inspector: Inspector, key: ContentKey): Promise<Outline> {
  return (await resolve(inspector, await contentOf(inspector, key))).outline;
}

/** A text on its own, for questions that need no references. */
export function outlineOfText(text: string): Outline {
  const hash = sha256(text);
  return { fingerprint: hash, sha256: hash, text, references: [] };
}

/** Loads the texts. A document that is reached twice stays one object. */
export async function loadSource(
  view: View,
  outline: Outline,
  loaded = new Map<string, KnownSource>(),
): Promise<KnownSource> {
  const known = loaded.get(outline.fingerprint);
  if (known) return known;
  const references: KnownSource['references'][number][] = [];
  for (const { name, outline: referred } of outline.references) {
    references.push({ name, source: await loadSource(view, referred, loaded) });
  }
  const text = outline.text ?? (await readBlob(view, outline)).toString();
  const source = { fingerprint: outline.fingerprint, text, references };
  loaded.set(outline.fingerprint, source);
  return source;
}
