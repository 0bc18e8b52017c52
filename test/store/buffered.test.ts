import { expect, test, vi } from 'vitest';
import { BufferedStore } from '../../src/store/buffered.js';
import { openSqliteStore } from '../../src/store/sqlite/index.js';
import { StoreError } from '../../src/store/store.js';
import { EMPTY_DIGEST, shiftDigest } from '../../src/support/digest.js';
import { artifact, closedAfterTest, failure, manualTimer, progressAt, put, temporaryFile } from './support.js';

const [a, b] = [artifact('a'), artifact('b')];

async function buffered(path = temporaryFile()) {
  const [inner, timer] = [await closedAfterTest(openSqliteStore(path)), manualTimer()];
  const store = new BufferedStore(inner, timer.after);
  let position = 0;
  const add = (entity: object) => {
    const change = put('artifact', entity);
    const expectedDigest = shiftDigest(store.digest, [change.hash], []);
    return store.apply({ changes: [change], progress: progressAt(++position), expectedDigest });
  };
  return { inner, timer, store, add };
}

test('additions are read at once, and saved together when the time is up', async () => {
  const { inner, timer, store, add } = await buffered();
  const applied = vi.spyOn(inner, 'apply');
  await add(a);
  await add(b);
  expect([await store.find('artifact', {}), inner.digest]).toEqual([[a, b], EMPTY_DIGEST]);
  timer.fire();
  await expect.poll(() => inner.digest).toBe(store.digest);
  expect([applied.mock.calls.length, inner.progress]).toEqual([1, progressAt(2)]);
});

test('a search sees what is still waiting', async () => {
  const { store, add } = await buffered();
  await add(a);
  expect(await store.search('artifact', { orderBy: 'name' })).toEqual({ items: [a], count: 1 });
});

test('closing saves what is waiting', async () => {
  const path = temporaryFile();
  const { store, add } = await buffered(path);
  await add(a);
  await store.close();
  const reopened = await closedAfterTest(openSqliteStore(path));
  expect([await reopened.find('artifact', {}), reopened.progress]).toEqual([[a], progressAt(1)]);
});

test('a digest that does not come out is refused, and what waits is kept', async () => {
  const { store, add } = await buffered();
  await add(a);
  const wrong = { changes: [put('artifact', b)], progress: progressAt(2), expectedDigest: EMPTY_DIGEST };
  expect(await store.apply(wrong)).toBe(false);
  expect([await store.find('artifact', {}), store.progress]).toEqual([[a], progressAt(1)]);
});

test('what waits is bounded without the timer', async () => {
  const { inner, add } = await buffered();
  for (let count = 0; count < 100; count++) await add(artifact(`a${count}`, { description: 'x'.repeat(100_000) }));
  expect((await inner.search('artifact', { orderBy: 'name', limit: 0 })).count).toBeGreaterThan(55);
});

test('after a save has failed, reads stay right and nothing more is taken', async () => {
  const { inner, timer, store, add } = await buffered();
  vi.spyOn(inner, 'apply').mockRejectedValueOnce(new StoreError('unavailable', 'the disk is full'));
  await add(a);
  timer.fire();
  const full = failure('unavailable', /full/);
  await expect(store.search('artifact', { orderBy: 'name' })).rejects.toMatchObject(full);
  await expect(store.check()).rejects.toMatchObject(full);
  await expect(add(b)).rejects.toMatchObject(full);
  expect([await store.get('artifact', a), inner.digest]).toEqual([a, EMPTY_DIGEST]);
});
