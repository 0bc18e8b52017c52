import { closeSync, mkdtempSync, openSync, rmSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type ByteSource, readerOf } from './byte-source.js';

/** Room on disk for what must not grow in memory. It has no name, so a crash leaves nothing behind. */
export class ScratchFile implements ByteSource {
  size = 0;
  readonly read: ByteSource['read'];
  private readonly descriptor: number;

  constructor() {
    const folder = mkdtempSync(join(tmpdir(), 'stele-'));
    this.descriptor = openSync(join(folder, 'scratch'), 'w+');
    rmSync(folder, { recursive: true, force: true });
    this.read = readerOf(this.descriptor);
  }

  /** Gives where the bytes start. */
  append(bytes: Buffer): number {
    const start = this.size;
    for (let done = 0; done < bytes.length;)
      done += writeSync(this.descriptor, bytes, done, bytes.length - done, start + done);
    this.size += bytes.length;
    return start;
  }

  close(): void {
    closeSync(this.descriptor);
  }
}
