import { expect, test } from 'vitest';
import { Inventory } from '../../src/transfer/confluent/inventory.js';
import { readBack } from '../../src/transfer/confluent/read-back.js';
import { createTopic, freshTopic, kafkaBrokers, kafkaClient } from '../services/index.js';
import { stele } from '../support/processes.js';
import { registryForTest } from '../support/registry.js';
import { record, register } from '../support/schemas.js';

test('by URL: ids, gaps, soft deletes, references, config, modes and contexts arrive; a second run brings what is new', async () => {
  const [source, target] = [await registryForTest(), await registryForTest()];
  await source.put('/mode/:.__GLOBAL:', { mode: 'IMPORT' });
  await register(source, 'base', record('R'), { id: 5, version: 2 });
  await register(source, 'base', record('R', { f: 'int' }), {
    id: 9,
    version: 6,
    metadata: { properties: { k: 'v' } },
  });
  await register(source, 'a/top', record('T', { r: 'R' }), {
    id: 12,
    references: [{ name: 'R', subject: 'base', version: 2 }],
  });
  await register(source, ':.c:own', '{"type":"string"}', { id: 5, schemaType: 'JSON' });
  await source.delete('/mode/:.__GLOBAL:');
  await source.delete('/subjects/base/versions/6');
  await source.put('/config/base', { compatibility: 'NONE', normalize: true });
  await source.put('/config/:.c:', { compatibility: 'FULL' });
  await source.put('/mode/a%2Ftop', { mode: 'READONLY' });
  const migrate = () => stele(['migrate', '--from', source.url, '--url', target.url]);
  const expectSame = async () => {
    for (const path of [
      '/schemas?deleted=true',
      '/contexts/.c/schemas/ids/5',
      '/config/base',
      '/config/:.c:',
      '/mode/a%2Ftop',
      '/contexts',
    ]) {
      expect((await target.get(path)).json, path).toEqual((await source.get(path)).json);
    }
  };
  expect(await migrate()).toEqual({
    code: 0,
    out: 'Imported 4 versions.\nEvery id reads back as at the source.\n',
    err: expect.stringContaining('READONLY'),
  });
  await expectSame();

  await register(source, 'later', '"int"');
  await source.delete('/subjects/:.c:own');
  expect((await migrate()).out).toContain('Imported 1 version; 1 changed state; 3 were there already.');
  await expectSame();
  expect((await register(target, 'here', '"long"')).json.id).toBe(14);
  await register(source, 'there', '"float"');
  expect(await migrate()).toMatchObject({
    code: 1,
    err: expect.stringMatching(/"there, version 1": The id 14 belongs.*Nothing was imported/),
  });
});

test("by URL: an alias arrives, and its subject keeps its own versions and not the other's", async () => {
  const [source, target] = [await registryForTest(), await registryForTest()];
  for (const subject of ['a', 'hidden', 'real', 'real', 'z']) {
    const count = (await source.get('/schemas')).json.length;
    await register(source, subject, record('R', {}, { doc: `${count}` }));
  }
  for (const subject of ['a', 'hidden', 'nickname']) await source.put(`/config/${subject}`, { alias: 'real' });
  expect(await stele(['migrate', '--from', source.url, '--url', target.url])).toEqual({
    code: 0,
    out: 'Imported 5 versions.\nEvery id reads back as at the source.\n',
    err: expect.stringMatching(/^warning: a: Its alias hides its own versions[^\n]*\n$/),
  });
  for (const path of ['/schemas?aliases=true', '/subjects/nickname/versions', '/config/hidden'])
    expect((await target.get(path)).json, path).toEqual((await source.get(path)).json);
});

test('by topic: records are replayed in order, as their registries would', async () => {
  const [target, topic] = [await registryForTest(), freshTopic('_schemas')];
  const schema = (subject: string, version: number, id: number, text: string, more = {}, key = {}) => [
    { keytype: 'SCHEMA', subject, version, magic: 1, ...key },
    { subject, version, id, schema: text, deleted: false, ...more },
  ];
  const records = [
    [{ keytype: 'NOOP', magic: 0 }, null],
    schema('a', 1, 1, '"int"', {}, { seq: 1 }),
    schema('a', 2, 2, '"long"'),
    [
      { keytype: 'DELETE_SUBJECT', subject: 'a' },
      { subject: 'a', version: 2 },
    ],
    schema('a', 3, 3, '{"type":"old nonsense"}'),
    schema('loser', 1, 4, '"float"', {}, { seq: 2 }),
    schema('twin', 1, 1, '"string"'),
    schema('purged', 1, 40, '"bytes"'),
    [{ keytype: 'SCHEMA', subject: 'purged', version: 1, magic: 0 }, null],
    schema(':.c:cleared', 1, 1, '"null"', { deleted: true }),
    [{ keytype: 'CLEAR_SUBJECT', subject: ':.c:' }, { subject: ':.c:' }],
    [{ keytype: 'CONFIG', subject: null }, { compatibilityLevel: 'FORWARD' }],
    [{ keytype: 'ASSOC' }, {}],
  ];
  await createTopic(topic);
  const producer = kafkaClient().producer({ createPartitioner: () => () => 0 });
  await producer.connect();
  await producer.send({
    topic,
    messages: records.map(([key, value]) => ({ key: JSON.stringify(key), value: value && JSON.stringify(value) })),
  });
  await producer.disconnect();

  const { code, out } = await stele([
    'migrate',
    '--from-topic',
    topic,
    '--kafka',
    kafkaBrokers().join(),
    '--url',
    target.url,
    '--json',
  ]);
  const warnings = [
    /^Offset 5.*race/,
    /^twin.*holds another schema/,
    /^Offset 12.*ASSOC/,
    /^a, version 3.*not valid AVRO/,
  ].map((text) => expect.stringMatching(text));
  expect([code, JSON.parse(out)]).toEqual([0, { added: 3, updated: 0, present: 0, warnings, differences: [] }]);
  expect((await target.get('/subjects?deleted=true')).json).toEqual(['a']);
  expect((await target.get('/subjects/a/versions?deletedAsNegative=true')).json).toEqual([-1, -2, 3]);
  expect((await target.get('/config')).json).toEqual({ compatibilityLevel: 'FORWARD' });
  expect((await register(target, 'new', '"double"')).json.id).toBe(41);
});

test('reading back gives what a Kafka client gets, leaves out unknown ids, and is bounded', async () => {
  const registry = await registryForTest({ limits: { bodyBytes: 2000 } });
  await register(registry, 'base', record('R'));
  const references = [{ name: 'R', subject: 'base', version: 1 }];
  await register(registry, 'top', record('T', { r: 'R' }), { references });
  for (const name of ['A', 'B']) await register(registry, name, record(name, {}, { doc: 'x'.repeat(1200) }));
  const ask = (ids: number[]) => registry.post('/apis/stele/v1/import/read-back', { ids });
  expect((await ask([2, 99, 1])).json).toMatchObject([
    { id: 2, schema: (await registry.get('/schemas/ids/2')).json.schema, references },
    { id: 1, schema: (await registry.get('/schemas/ids/1')).json.schema },
  ]);
  await register(registry, ':.c:base', record('S'));
  await register(registry, ':.c:top', record('T', { s: 'S' }), { references });
  const inContext = await registry.post('/apis/stele/v1/import/read-back', { context: '.c', ids: [6] });
  expect(inContext.json).toMatchObject([{ id: 6, references }]);
  expect(await ask([3, 4])).toMatchObject({ status: 400, text: expect.stringContaining('Ask for fewer') });
});

test('the live versions of many subjects come in one reply, with no alias followed', async () => {
  const registry = await registryForTest();
  for (const doc of ['1', '2', '3']) await register(registry, 'a', record('R', {}, { doc }));
  await register(registry, ':.c:a', '"int"');
  await registry.delete('/subjects/a/versions/2');
  await registry.put('/config/nickname', { alias: 'a' });
  const subjects = [':.c:a', 'unknown', 'a', 'nickname'];
  expect((await registry.post('/apis/stele/v1/import/live-versions', { subjects })).json).toEqual([
    [1],
    [],
    [1, 3],
    [],
  ]);
});

test('an id that is missing or means something else, and a lost version, are each reported', async () => {
  const inventory = new Inventory();
  const schemas = Array.from({ length: 600 }, (_, index) => ({
    ...{ subject: `s${index % 2}`, version: (index >> 1) + 1 },
    ...{ id: index + 1, schema: `"${index}"` },
  }));
  try {
    for (const schema of schemas) inventory.put(schema);
    const served = schemas
      .filter(({ id }) => id !== 251)
      .map((each) => (each.id === 600 ? { ...each, schema: '' } : each));
    const differences = await readBack(
      {
        schemas: async (_context, ids) => served.filter(({ id }) => ids.includes(id)),
        liveVersions: async (names) =>
          names.map((name) => served.filter(({ subject }) => subject === name).map(({ version }) => version)),
      },
      inventory,
      () => {},
    );
    expect(differences.sort()).toEqual([
      'The id 251 of s0, version 126 is missing.',
      'The id 600 of s1, version 300 gives another schema.',
      expect.stringMatching(/^s0 has the live versions .*125,126,127.* but .*125,127/),
    ]);
  } finally {
    inventory.close();
  }
});
