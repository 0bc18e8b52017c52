// Writes a `_schemas` topic, as Confluent and Karapace keep it.
import { createTopic, freshTopic, kafkaClient } from '../test/services/index.js';
import { schemaOf } from './bench.js';
import { subjectAt, VERSIONS_PER_ARTIFACT } from './journals.js';

const RECORDS_PER_SEND = 1000;
/** A multiple of the number of formats. */
const BASES = 999;

/** The same as the large journals have. */
export const plainSchema = (id: number, _subjectIndex: number): object => ({ schema: schemaOf(`v${id}`) });

const FORMATS = [
  {
    schemaType: 'AVRO',
    name: 'Base',
    base: (id: number) => `{"type":"record","name":"Base","namespace":"bench","doc":"${id}","fields":[]}`,
    text: (id: number, refers: boolean) => schemaOf(`v${id}`).replace('"string"', refers ? '"Base"' : '"string"'),
  },
  {
    schemaType: 'PROTOBUF',
    name: 'base.proto',
    base: (id: number) => `syntax = "proto3";\npackage bench;\n\nmessage Base {\n  int32 v${id} = 1;\n}\n`,
    text: (id: number, refers: boolean) =>
      `syntax = "proto3";\npackage bench;\n${refers ? 'import "base.proto";\n' : ''}\nmessage Event {\n` +
      `  ${refers ? 'Base' : 'string'} field_0 = 1;\n  string field_1 = 2;\n  string field_2 = 3;\n` +
      `  int32 extra_v${id} = 4;\n}\n`,
  },
  {
    schemaType: 'JSON',
    name: 'base.json',
    base: (id: number) => `{"type":"object","title":"${id}"}`,
    text: (id: number, refers: boolean) => {
      const text = { type: ['null', 'string'] };
      const fields = { field_0: refers ? { $ref: 'base.json' } : text, field_1: text, field_2: text };
      return JSON.stringify({ type: 'object', properties: { ...fields, [`extra_v${id}`]: { type: 'integer' } } });
    },
  },
];

/** A third in each format. Every other subject refers to one of the first schemas. */
export function mixedSchema(id: number, subjectIndex: number): object {
  const { schemaType, name, base, text } = FORMATS[subjectIndex % FORMATS.length]!;
  if (id <= BASES) return { schemaType, schema: base(id) };
  const refers = subjectIndex % 2 === 1;
  const references = refers ? [{ name, subject: subjectAt(subjectIndex % BASES), version: 1 }] : undefined;
  return { schemaType, schema: text(id, refers), references };
}

export async function writeSchemasTopic(versions: number, schemaAt: typeof plainSchema) {
  const [topic, subjects] = [freshTopic('_schemas'), versions / VERSIONS_PER_ARTIFACT];
  const messageOf = (id: number) => {
    const subjectIndex = (id - 1) % subjects;
    const place = { subject: subjectAt(subjectIndex), version: Math.ceil(id / subjects) };
    return {
      key: JSON.stringify({ keytype: 'SCHEMA', ...place, magic: 1 }),
      value: JSON.stringify({ ...place, id, ...schemaAt(id, subjectIndex), deleted: false }),
    };
  };
  await createTopic(topic);
  const producer = kafkaClient().producer({ createPartitioner: () => () => 0 });
  await producer.connect();
  for (let first = 1; first <= versions; first += RECORDS_PER_SEND) {
    const messages = Array.from({ length: RECORDS_PER_SEND }, (_, index) => messageOf(first + index));
    await producer.send({ topic, messages });
  }
  await producer.disconnect();
  return topic;
}
