import { Type } from '@sinclair/typebox';
import { outlineOfText } from '../../registry/content/outline.js';
import { importBatch } from '../../registry/transfer/import.js';
import { type ImportBatch, ImportBatchShape, type ImportReport } from '../../registry/transfer/items.js';
import { inParallel } from '../../support/concurrency.js';
import { steleDialect } from '../own-dialect.js';
import { type Call, type Route, routesIn } from '../route.js';
import { dryRun } from '../shapes.js';

const CHECKS_AT_ONCE = 8;

export const Report = Type.Object(
  { added: Type.Integer(), updated: Type.Integer(), present: Type.Integer(), warnings: Type.Array(Type.String()) },
  { title: 'ImportReport', description: 'The numbers count versions.' },
);

/** A command asks one question at a time, and starts over when they take long. Asked here first, they are known by then. */
async function analyseAhead({ read }: Call, { versions = [] }: ImportBatch): Promise<void> {
  const contents = versions
    .map(({ item }) => item.content)
    .filter(({ references, encoding }) => references.length === 0 && !encoding);
  await inParallel(contents, CHECKS_AT_ONCE, ({ type, body }) => {
    const outlines = [outlineOfText(body)];
    return read(async (reader) => {
      await reader.analyse({ operation: 'validate', type, outlines });
      await reader.analyse({ operation: 'canonicalHash', type, outlines, options: { suffix: '' } });
    });
  });
}

/** A command also reads one entity at a time. Asked for together, they share the trips to the database. */
function readAhead({ read }: Call, { versions = [] }: ImportBatch): Promise<unknown> {
  return read((reader) =>
    Promise.all(
      versions.map(async ({ item }) => {
        const version = (await reader.get('artifact', item)) && (await reader.get('version', item));
        return version && reader.get('content', version);
      }),
    ),
  );
}

export async function sendBatch(call: Call, batch: ImportBatch, isRehearsal: boolean): Promise<ImportReport> {
  if (!isRehearsal) await analyseAhead(call, batch);
  await readAhead(call, batch);
  return call.write(importBatch, { ...batch, isRehearsal }, { dryRun: isRehearsal });
}

export const batchRoute: Route = routesIn(
  steleDialect,
  'Import',
)({
  method: 'POST',
  path: '/import',
  summary: 'Take in one batch of entities under their own ids',
  description:
    'What `stele import` and `stele migrate` send. No rule applies, a clash refuses the batch, and what is there already stays.',
  permission: 'admin',
  query: Type.Object({ dryRun }),
  body: ImportBatchShape,
  replies: { 200: Report },
  handle: (call) => sendBatch(call, call.body, call.query.dryRun),
});
