import { expect, test } from 'vitest';
import { registryForTest } from '../support/registry.js';
import { record, register } from '../support/schemas.js';

test('schemas are listed in order, and a page that is too large says how to ask for less', async () => {
  const registry = await registryForTest({ limits: { bodyBytes: 20_000 } });
  const names = Array.from({ length: 100 }, (_, index) => `s${199 - index}`);
  for (const name of names) await register(registry, name, record(name, {}, { doc: 'é'.repeat(90) }));
  const { json } = await registry.get('/schemas?limit=70&offset=5');
  expect(json.map(({ subject, schema }: any) => [subject, JSON.parse(schema).name])).toEqual(
    names
      .toSorted()
      .slice(5, 75)
      .map((name) => [name, name]),
  );
  expect((await registry.get('/schemas')).json.message).toContain('Lower "limit"');
});
