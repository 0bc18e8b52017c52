import type { Bench } from './bench.js';
import { readsOf } from './reads.js';
import { registrations, WRITE_WARM_UP_SECONDS } from './writes.js';

/** The same HTTP work against another Confluent-compatible registry, which is the baseline. It keeps what is registered. */
export async function peer(bench: Bench, peerUrl: string) {
  const { roundMillis: millis, report } = bench;
  const { url } = await bench.started(bench.onKafka());
  const [ours, theirs] = [await readsOf(url, millis), await readsOf(peerUrl, millis)];
  const byId = await bench.alternate({ ours: ours.byId, theirs: theirs.byId }, 2);
  report.rate('Read by id, against the peer', byId.ours, byId.theirs, 20);
  const latest = await bench.alternate({ ours: ours.latest, theirs: theirs.latest }, 2);
  report.rate('Read as latest, against the peer', latest.ours, latest.theirs, 20);
  const many = await bench.alternate(
    { ours: registrations([url], 64, millis), theirs: registrations([peerUrl], 64, millis) },
    WRITE_WARM_UP_SECONDS,
  );
  report.rate('Register, 64 connections, against the peer', many.ours, many.theirs, 10);
  const one = await bench.alternate(
    { ours: registrations([url], 1, millis), theirs: registrations([peerUrl], 1, millis) },
    WRITE_WARM_UP_SECONDS,
  );
  report.delay('Register one at a time, against the peer', one.ours, one.theirs, 0.5);
}
