/**
 * Which subjects a listing shows whole. Pages shift under writes, but each is of one moment and goes by subject, so a
 * subject is whole if its versions stand together and others stand on both sides of them in the same page.
 */
import type { SourceSchema } from './source.js';

export class Census {
  /** Whether every version said if it is deleted. */
  tellsDeleted = true;
  private readonly versions = new Map<string, number[]>();
  private readonly doubtful = new Set<string>();
  private last: string | undefined;

  note({ subject, version, deleted }: Pick<SourceSchema, 'subject' | 'version' | 'deleted'>): void {
    if (typeof deleted !== 'boolean') this.tellsDeleted = false;
    const known = this.versions.get(subject);
    if (this.last === undefined || (known && subject !== this.last)) this.doubtful.add(subject);
    if (known) known.push(version);
    else this.versions.set(subject, [version]);
    this.last = subject;
  }

  endPage(): void {
    if (this.last !== undefined) this.doubtful.add(this.last);
    this.last = undefined;
  }

  /** Undefined unless the subject is whole. */
  versionsOf(subject: string): readonly number[] | undefined {
    return this.doubtful.has(subject) || subject === this.last ? undefined : this.versions.get(subject);
  }
}
