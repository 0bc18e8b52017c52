/** Applies batches to SQLite, in a file or in memory. */
import { KINDS, type Kind } from '../../registry/kinds.js';
import { replacedColumns, replacedOf } from '../sql/batch.js';
import type { Batch, Entry, Keyed, Replaced } from '../sql/batch.js';
import type { Conclusion } from '../sql/conclusion.js';
import type { Conclude } from '../sql/database.js';
import { namesOf, PROGRESS, TABLES, TOTALS, type Column, type Row, type Table } from '../sql/tables.js';
import { bindable, Connection } from './connection.js';

const placeholder = (column: Column): string => (column.type === 'text' ? 'CAST(? AS text)' : '?');

function insertInto({ name, columns }: Table): string {
  return `INTO ${name} (${namesOf(columns)}) VALUES (${columns.map(placeholder).join(', ')})`;
}

function statementsOf(kind: Kind): Record<'insert' | 'select' | 'remove' | 'insertSide' | 'removeSide', string> {
  const table = TABLES[kind];
  const byKey = table.key.map((column) => `${column.name} = ${placeholder(column)}`).join(' AND ');
  return {
    insert: `INSERT OR IGNORE ${insertInto(table)}`,
    select: `SELECT ${replacedColumns(kind, { number: 'NULL', text: 'NULL' })} FROM ${table.name} t WHERE ${byKey}`,
    remove: `DELETE FROM ${table.name} WHERE ${byKey}`,
    insertSide: table.side ? `INSERT ${insertInto(table.side)}` : '',
    removeSide: table.side ? `DELETE FROM ${table.side.name} WHERE link = ?` : '',
  };
}

const SQL = Object.fromEntries(KINDS.map((kind) => [kind, statementsOf(kind)])) as Record<
  Kind,
  ReturnType<typeof statementsOf>
>;
const ADD_TOTAL = `INSERT ${insertInto(TOTALS)} ON CONFLICT DO UPDATE SET total = total + excluded.total`;
const SAVE_PROGRESS = `INSERT ${insertInto(PROGRESS)} ON CONFLICT DO UPDATE
  SET next_offset = excluded.next_offset, resolved = excluded.resolved, answered_on = excluded.answered_on`;

export class Writer extends Connection {
  /** While an empty store is filled, writes share a transaction too. Nobody relies on them before it ends. */
  protected isFilling = false;

  /** Nobody else writes, so reads may share a transaction until the next write, which saves each of them its locks. */
  override rows(sql: string, parameters: Row): Row[] {
    if (this.handle.open && !this.handle.inTransaction) this.guarded(() => this.statement('BEGIN').run());
    return super.rows(sql, parameters);
  }

  protected endTransaction(): void {
    try {
      if (this.handle.inTransaction) this.statement('COMMIT').run();
    } catch (error) {
      if (this.isFilling) this.handle.close();
      throw error;
    }
  }

  async existing(entries: readonly Keyed[]): Promise<Replaced[]> {
    return entries.map((entry) => this.stored(entry)).filter((found) => found !== undefined);
  }

  async write(batch: Batch, conclude: Conclude, mayRefuse: boolean): Promise<boolean> {
    return this.guarded(() => {
      const isShared = this.isFilling && !mayRefuse;
      if (!isShared) this.endTransaction();
      if (!this.handle.inTransaction) this.statement('BEGIN IMMEDIATE').run();
      let isWritten = false;
      try {
        const replaced = batch.entries.map((entry) => this.put(entry)).filter((old) => old !== undefined);
        const conclusion = conclude(replaced);
        if (!conclusion) return false;
        this.save(conclusion, batch.nextLink);
        if (!isShared) this.endTransaction();
        return (isWritten = true);
      } finally {
        // A full disk may have rolled it back already.
        if (!isWritten && this.handle.inTransaction) this.handle.exec('ROLLBACK');
        // Earlier writes are lost with it, so nothing may be built on them.
        if (!isWritten && isShared) this.handle.close();
      }
    });
  }

  override async close(): Promise<void> {
    try {
      this.endTransaction();
    } catch {
      // The journal has what is lost.
    }
    await super.close();
  }

  private stored(keyed: Keyed): Replaced | undefined {
    const [row] = this.rows(SQL[keyed.kind].select, keyed.key);
    return row && replacedOf(keyed, row);
  }

  /** Most keys are new, so it inserts first and looks for an older row only when that fails. */
  private put(entry: Entry): Replaced | undefined {
    const sql = SQL[entry.kind];
    const row = entry.row && bindable(entry.row);
    for (const sideRow of entry.sideRows) this.statement(sql.insertSide).run(...bindable(sideRow));
    if (row && this.statement(sql.insert).run(...row).changes === 1) return undefined;
    const old = this.stored(entry);
    if (!old) return undefined;
    this.statement(sql.remove).run(...bindable(entry.key));
    if (old.link !== null) this.statement(sql.removeSide).run(old.link);
    if (row) this.statement(sql.insert).run(...row);
    return old;
  }

  private save({ digest, notes, progress, totals }: Conclusion, nextLink: number): void {
    for (const row of totals) this.statement(ADD_TOTAL).run(...bindable(row));
    if (totals.length > 0) this.statement('DELETE FROM totals WHERE total = 0').run();
    for (const row of progress) this.statement(SAVE_PROGRESS).run(...row);
    this.statement('DELETE FROM progress WHERE part >= ?').run(progress.length);
    this.statement('UPDATE summary SET digest = ?, next_link = ?, notes = ?').run(digest, nextLink, notes);
  }
}
