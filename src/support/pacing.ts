import { inParallel } from './concurrency.js';

/** A distant server needs many requests at once, and one that is short of processor time answers fewer that way. */
const WIDTHS = [2, 8, 48];
/** The server has other clients, so more at once must be this much quicker. */
const WORTH_WIDENING = 1.4;
const TRIAL_MILLIS = 200;
const RUN_MILLIS = 2500;
/** How much of a width's earlier trials counts after a new one, so that one pause does not decide. */
const MEMORY = 0.6;

/** Like `inParallel`, with as many at a time as recent trials found quickest. */
export async function atBestWidth<Item>(
  items: readonly Item[],
  work: (item: Item) => Promise<unknown>,
  now = (): number => performance.now(),
): Promise<void> {
  let next = 0;
  function* until(end: number): Iterable<Item> {
    while (next < items.length && now() < end) yield items[next++] as Item;
  }
  const rateAt = async (width: number, millis: number): Promise<number> => {
    const [first, began] = [next, now()];
    await inParallel(until(began + millis), width, work);
    return (next - first) / (now() - began);
  };
  const trials = WIDTHS.map((width) => ({ width, score: 0 }));
  while (next < items.length) {
    for (const trial of trials) trial.score = MEMORY * trial.score + (await rateAt(trial.width, TRIAL_MILLIS));
    await rateAt(
      trials.reduce((best, trial) => (trial.score > WORTH_WIDENING * best.score ? trial : best)).width,
      RUN_MILLIS,
    );
  }
}
