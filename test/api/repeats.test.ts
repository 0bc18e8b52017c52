// Requests that take a shorter way because of those before them.
import { expect, test } from 'vitest';
import { registryForTest } from '../support/registry.js';
import { record, register } from '../support/schemas.js';

const LATEST = '/subjects/s/versions/latest';

test('a repeated read gets the same reply, is counted, and follows the next write', async () => {
  const registry = await registryForTest();
  await register(registry, 's', record('R'));
  const read = async (headers = {}) => {
    const { status, text, headers: got } = await registry.get(LATEST, headers);
    return { status, text, type: got.get('content-type'), tag: got.get('etag') };
  };
  const first = await read();
  expect(await read()).toEqual(first);
  expect(await read({ 'if-none-match': first.tag })).toMatchObject({ status: 304, text: '' });
  expect(await read({ accept: 'application/json' })).toMatchObject({
    type: expect.stringMatching(/^application\/json/),
  });
  expect(await read()).toEqual(first);
  const { text: metrics } = await registry.get('/metrics');
  for (const [status, count] of [
    [200, 4],
    [304, 1],
  ])
    expect(metrics).toContain(
      `_count{method="GET",route="/subjects/:subject/versions/:version",status="${status}"} ${count}\n`,
    );

  await register(registry, 's', record('R', {}, { doc: 'second' }));
  expect(JSON.parse((await read()).text).version).toBe(2);
  expect((await registry.delete(LATEST)).json).toBe(2);
  expect(await read()).toEqual(first);
});

test('after a run of changes, no-ops and refusals answer as ever, and soon write nothing', async () => {
  const registry = await registryForTest();
  const add = (doc: string) => register(registry, 's', record('R', {}, { doc }));
  for (const [ask, wanted] of [
    [() => add('0 0'), { status: 200, json: { id: 1 } }],
    [() => register(registry, 's', record('R', { required: 'int' })), { status: 409 }],
  ] as const) {
    const round = registry.replica.revision;
    for (let count = 0; count < 50; count++) expect((await add(`${round} ${count}`)).status).toBe(200);
    const before = registry.replica.revision;
    for (let count = 0; count < 10; count++) expect(await ask()).toMatchObject(wanted);
    expect(registry.replica.revision - before).toBeLessThanOrEqual(1);
  }
});
