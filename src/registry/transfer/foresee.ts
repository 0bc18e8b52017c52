/** Looks over a batch before it is decided, since deciding reads one entity and asks one question at a time. */
import { sha256 } from '../../support/hash.js';
import { requireRole } from '../access/guard.js';
import { canonicalHashQuestion, distinctReferences } from '../content/candidate.js';
import { resolve } from '../content/outline.js';
import { keyText } from '../kinds.js';
import type { Reference } from '../model.js';
import { GLOBAL_LEVEL } from '../policy.js';
import type { Onlooker, Outline, Question } from '../transaction.js';
import type { View } from '../view.js';
import type { ImportBatch, Item } from './items.js';

/** Asked for together, these share the trips to the database, and are in its cache afterwards. */
async function isStored(view: View, item: Item<'versions'>): Promise<boolean> {
  const version = (await view.get('artifact', item)) && (await view.get('version', item));
  return Boolean(version && (await view.get('content', version)));
}

export async function foreseeBatch(
  onlooker: Onlooker,
  { versions = [], contents = [], isRehearsal }: ImportBatch & { readonly isRehearsal?: boolean },
): Promise<Question[]> {
  requireRole(onlooker.caller, 'admin', GLOBAL_LEVEL);
  const stored = await Promise.all(versions.map(({ item }) => isStored(onlooker, item)));
  if (isRehearsal) return [];
  const questions: Question[] = [];
  const arriving = new Map<string, Outline>();
  const substitute = (reference: Reference): Outline | undefined => arriving.get(keyText('version', reference));
  const ask = async (content: Item<'contents'>): Promise<Outline> => {
    const { type, body, encoding, draft } = content;
    const [bytes, references] = [Buffer.from(body, encoding), distinctReferences(content.references)];
    const document = { sha256: sha256(bytes), text: encoding ? bytes.toString() : body, references };
    const { outline } = await resolve(onlooker, document, { substitute });
    if (!draft) questions.push({ operation: 'validate', type, outlines: [outline] });
    questions.push(canonicalHashQuestion({ type, outline, references }));
    return outline;
  };
  for (const [index, { item }] of versions.entries()) {
    if (!stored[index]) arriving.set(keyText('version', item), await ask(item.content));
  }
  for (const { item } of contents) await ask(item);
  return questions;
}
