/** Gets a file's bytes to the disk in the background, so that the commit that must sync them finds little to do. */
import { closeSync, fdatasync, openSync } from 'node:fs';

export class Writeback {
  private readonly descriptor: number;
  private running: Promise<void> | undefined;

  constructor(path: string) {
    this.descriptor = openSync(path, 'r+');
  }

  /** Never rejects: the commit meets the same failure. */
  sync(): Promise<void> {
    return (this.running ??= new Promise((resolve) =>
      fdatasync(this.descriptor, () => resolve((this.running = undefined))),
    ));
  }

  /** Closing any descriptor of a file drops the process's locks on it, so SQLite must hold none. */
  close(): void {
    closeSync(this.descriptor);
  }
}
