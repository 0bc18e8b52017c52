import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Daemon, freePort } from '../test/services/index.js';
import { clientOf } from '../test/support/client.js';
import { register } from '../test/support/schemas.js';
import { type Bench, freshSubject, schemaOf } from './bench.js';
import { load } from './http.js';

/** Registers a 1 KB schema, and gives the loads that read it. */
export async function readsOf(url: string, millis: number) {
  const [client, subject] = [clientOf(url), freshSubject()];
  const { id } = (await register(client, subject, schemaOf('read', 16))).json;
  const loadOf = async (path: string) => {
    const { bytes, json } = await client.get(path);
    if (!json.schema.includes('extra_read')) throw new Error(`${path} gives another schema`);
    return {
      bytes,
      at: (target: string) => () => load([target], 64, millis, () => ({ path, check: (body) => body.equals(bytes) })),
    };
  };
  const [byId, latest] = [await loadOf(`/schemas/ids/${id}`), await loadOf(`/subjects/${subject}/versions/latest`)];
  return { byId: byId.at(url), latest: latest.at(url), sample: byId };
}

export async function reads(bench: Bench) {
  const modes = [
    ['embedded', [], 0.8],
    ['Kafka, best-effort', [...bench.onKafka(), '--consistency', 'best-effort'], 0.8],
    ['Kafka, consistent', bench.onKafka(), 0.5],
  ] as const;
  for (const [mode, flags, target] of modes) {
    const replica = await bench.started([...flags]);
    const { byId, latest, sample } = await readsOf(replica.url, bench.roundMillis);
    const [port, file] = [await freePort(), join(replica.folder, 'reply')];
    writeFileSync(file, sample.bytes);
    const server = new Daemon(
      process.execPath,
      [join(import.meta.dirname, 'bare-server.js'), String(port), file],
      join(replica.folder, 'bare.log'),
    );
    bench.later(() => server.stop());
    await server.ready('The bare server', () => fetch(`http://127.0.0.1:${port}`));
    const figures = await bench.alternate({ bare: sample.at(`http://127.0.0.1:${port}`), byId, latest }, 2);
    bench.report.rate(`Read by id, ${mode}`, figures.byId, figures.bare, target);
    bench.report.rate(`Read as latest, ${mode}`, figures.latest, figures.bare, target);
    await bench.cleanUp();
  }
}

export async function idle(bench: Bench) {
  const seconds = 30;
  const replica = await bench.started(bench.onKafka());
  await register(replica.client, 'idle', '"int"');
  // Hundredths of a second in user and in kernel mode.
  const ticks = () =>
    readFileSync(`/proc/${replica.daemon.pid}/stat`, 'utf8')
      .split(' ')
      .slice(13, 15)
      .reduce((sum, each) => sum + Number(each), 0);
  // V8 compacts the heap once or twice after a start.
  await sleep(30_000);
  const before = ticks();
  await sleep(seconds * 1000);
  bench.report.atMost('An idle writer on Kafka', (ticks() - before) / seconds, 1, '% of a core');
}
