// Moving 100,000 versions out and in, with the real command.
import { join } from 'node:path';
import { createTopic, freshTopic, kafkaBrokers, kafkaClient } from '../test/services/index.js';
import { stele } from '../test/support/processes.js';
import { type Bench, peakMegabytes, schemaOf } from './bench.js';
import { timed } from './figures.js';
import { sharedJournal, subjectAt, VERSIONS_PER_ARTIFACT } from './journals.js';
import { MOST_MEGABYTES, rebuilt, SMALL } from './scale.js';

const MOST_SECONDS = 60;
const RECORDS_PER_SEND = 1000;

/** The same schemas as the large journals have, as Confluent and Karapace keep them. */
async function writeSchemasTopic() {
  const [topic, subjects] = [freshTopic('_schemas'), SMALL / VERSIONS_PER_ARTIFACT];
  const messageOf = (id: number) => {
    const place = { subject: subjectAt((id - 1) % subjects), version: Math.ceil(id / subjects) };
    return {
      key: JSON.stringify({ keytype: 'SCHEMA', ...place, magic: 1 }),
      value: JSON.stringify({ ...place, id, schema: schemaOf(`v${id}`), deleted: false }),
    };
  };
  await createTopic(topic);
  const producer = kafkaClient().producer({ createPartitioner: () => () => 0 });
  await producer.connect();
  for (let first = 1; first <= SMALL; first += RECORDS_PER_SEND) {
    const messages = Array.from({ length: RECORDS_PER_SEND }, (_, index) => messageOf(first + index));
    await producer.send({ topic, messages });
  }
  await producer.disconnect();
  return topic;
}

export async function transfer(bench: Bench) {
  const { report } = bench;
  const run = async (work: string, args: string[], wanted: string) => {
    const { median } = await timed(async () => {
      const { code, out, err } = await stele(args);
      if (code !== 0 || !out.includes(wanted)) throw new Error(out + err);
    });
    report.atMost(work, median / 1000, MOST_SECONDS, 's');
  };
  let peak = 0;
  const moveIn = async (work: string, args: string[]) => {
    const target = await bench.started(bench.onKafka());
    await run(work, [...args, '--url', target.url], `Imported ${SMALL} versions.`);
    peak = Math.max(peak, peakMegabytes(target));
    await target.stop();
  };

  const { replica: source } = await rebuilt(bench, await sharedJournal(SMALL, 1000), SMALL);
  const archive = join(source.folder, 'export.zip');
  await run('Export 100,000 versions', ['export', archive, '--url', source.url], 'Exported');
  await moveIn('Import them', ['import', archive]);
  await moveIn('Migrate them by URL, from another Stele', ['migrate', '--from', source.url]);
  const fromTopic = ['--from-topic', await writeSchemasTopic(), '--kafka', kafkaBrokers().join()];
  await moveIn('Migrate them from a `_schemas` topic', ['migrate', ...fromTopic]);
  report.atMost('Peak memory of the replicas that took them', peak, MOST_MEGABYTES, 'MB');
}
