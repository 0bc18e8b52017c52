/** What each worker thread runs. */
import { loadFormat } from '../../formats/catalogue.js';
import { FORMAT_TYPES } from '../../formats/format.js';
import { type Finding, performAll, type Task } from '../../formats/operations.js';

export interface Job {
  readonly tasks: readonly Task[];
  /** Shared with the main thread. Set once the code is loaded, when the time limit begins to count. */
  readonly started: Int32Array;
}

export default async function work({ tasks, started }: Job): Promise<Finding[]> {
  const types = tasks.flatMap(({ operation, type }) => (operation === 'detect' ? FORMAT_TYPES : [type]));
  await Promise.all([...new Set(types)].map(loadFormat));
  Atomics.store(started, 0, 1);
  return performAll(tasks);
}
