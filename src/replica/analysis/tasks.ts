/** Turns the registry's questions into tasks for the formats. */
import { isQuickToCheck } from '../../formats/catalogue.js';
import { type KnownSource, sourceSize, type Task } from '../../formats/operations.js';
import { loadSource } from '../../registry/content/outline.js';
import type { Limits } from '../../registry/limits.js';
import type { Question } from '../../registry/transaction.js';
import type { View } from '../../registry/view.js';

export function keyOf({ operation, type, outlines, options }: Question): string {
  const documents = outlines.map(({ fingerprint }) => fingerprint).join();
  return `${operation} ${type} ${documents} ${options === undefined ? '' : JSON.stringify(options)}`;
}

export const isQuick = ({ operation, type, sources }: Task): boolean =>
  operation !== 'detect' && isQuickToCheck(type, sourceSize(sources));

export async function taskOf(
  view: View,
  { operation, type, outlines, options }: Question,
  { depth, expansion }: Limits,
  loaded = new Map<string, KnownSource>(),
): Promise<Task> {
  const sources = [];
  for (const outline of outlines) sources.push(await loadSource(view, outline, loaded));
  return { operation, type, sources, options, limits: { depth, expansion } };
}
