import { expect, test } from 'vitest';
import type { Task } from '../../src/formats/operations.js';
import { DEFAULT_LIMITS } from '../../src/registry/limits.js';
import { ThreadPool } from '../../src/replica/analysis/thread-pool.js';
import { registryForTest, type TestRegistry } from '../support/registry.js';

/** Each refers to the one before it, in chains of ten. The seventh is not valid. */
function versionAt(id: number) {
  const references =
    id % 10 === 1 ? [] : [{ groupId: 'default', artifactId: `s${id - 1}`, version: '1', name: `s${id - 1}.json` }];
  const body = JSON.stringify({ type: id === 7 ? 'nonsense' : 'object', title: `${id}`, $ref: references[0]?.name });
  const content = { contentId: id, scope: '', type: 'JSON', mediaType: 'application/json', body, references };
  const place = { groupId: 'default', artifactId: `s${id}`, version: '1' };
  return { source: `s${id}`, item: { ...place, order: 1, state: 'ENABLED', content } };
}

const send = async (registry: TestRegistry, first: number, last: number) => {
  const versions = Array.from({ length: last - first + 1 }, (_, index) => versionAt(first + index));
  return (await registry.post('/apis/stele/v1/import', { versions })).json;
};

/** A registry that notes how many tasks each trip to a thread carries. */
async function watched(isTooSlow = (_tasks: readonly Task[]) => false) {
  const trips: number[] = [];
  class Watched extends ThreadPool {
    override async runAll(tasks: readonly Task[]) {
      trips.push(tasks.length);
      if (!isTooSlow(tasks)) return super.runAll(tasks);
      return tasks.map(() => ({ problems: [{ message: 'too slow' }], exhausted: true as const }));
    }
  }
  return { ...(await registryForTest({ workers: new Watched(DEFAULT_LIMITS.checkMillis) })), trips };
}

const contentsIn = ({ replica }: TestRegistry) =>
  replica.read((reader) => reader.find('content', {}, { orderBy: 'contentId' }), {});

test('a batch takes one trip to a thread, whether its references are in it or stored, and none when sent again', async () => {
  const registry = await watched();
  const warnings = [expect.stringMatching(/^s7: It is kept as it is, though it is not valid JSON/)];
  expect(await send(registry, 1, 15)).toEqual({ added: 15, updated: 0, present: 0, warnings });
  expect(await send(registry, 16, 40)).toEqual({ added: 25, updated: 0, present: 0, warnings: [] });
  expect(await send(registry, 1, 40)).toEqual({ added: 0, updated: 0, present: 40, warnings: [] });
  expect(registry.trips).toEqual([30, 50]);
});

test('when a bundle runs out of time, its documents are checked one by one, to the same effect', async () => {
  const [bundled, single] = [await watched(), await watched((tasks) => tasks.length > 1)];
  expect(await send(single, 1, 12)).toEqual(await send(bundled, 1, 12));
  expect(single.trips).toEqual([24, ...Array(24).fill(1)]);
  expect(await contentsIn(single)).toEqual(await contentsIn(bundled));
  expect(await contentsIn(single)).toHaveLength(12);
});

test('references that nest too deep are refused by the name of their entry', async () => {
  const registry = await registryForTest({ limits: { referenceDepth: 3 } });
  expect(JSON.stringify(await send(registry, 1, 6))).toMatch(/s5.*nested more than 3 deep/);
});
