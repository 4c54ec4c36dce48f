/** One indicator's outputs: a column, or several by name. */
export type Columns = Float64Array | object;

interface Kept {
  readonly columns: Columns;
  readonly bytes: number;
  readonly compute: () => Columns;
  lastUse: number;
}

/** Dropping a share at a time keeps the sorting rare. */
const SHARE_KEPT = 0.8;
/** The key, the views and the closure of an entry, so that short columns are bounded too. */
const ENTRY_BYTES = 600;

function columnsOf(columns: Columns): Float64Array[] {
  return columns instanceof Float64Array ? [columns] : (Object.values(columns) as Float64Array[]);
}

export function sameValues(one: Float64Array, other: Float64Array): boolean {
  return one.every((value, bar) => Object.is(value, other[bar]));
}

/** Indicators kept from one genome to the next. Past its cap it drops those unused for longest. */
export class ColumnCache {
  bytes = 0;
  private readonly kept = new Map<string, Kept>();
  private readonly names = new WeakMap<object, string>();
  private uses = 0;

  constructor(private readonly capBytes: number) {}

  /** The key under which a column was made. One that a strategy made itself has none. */
  nameOf(column: object): string | undefined {
    return this.names.get(column);
  }

  name(column: Float64Array, name: string): void {
    this.names.set(column, name);
  }

  get<Made extends Columns>(key: string, compute: () => Made): Made {
    const known = this.kept.get(key);
    if (known) {
      known.lastUse = ++this.uses;
      return known.columns as Made;
    }
    const columns = compute();
    let bytes = ENTRY_BYTES;
    for (const [at, column] of columnsOf(columns).entries()) {
      this.name(column, `${key}#${at}`);
      bytes += column.byteLength;
    }
    this.kept.set(key, { columns, bytes, compute, lastUse: ++this.uses });
    this.bytes += bytes;
    if (this.bytes > this.capBytes) this.shrink();
    return columns;
  }

  /** False when something has written to a kept column. */
  intact(): boolean {
    return [...this.kept.values()].every(({ columns, compute }) => {
      const fresh = columnsOf(compute());
      return columnsOf(columns).every((column, at) => sameValues(column, fresh[at]));
    });
  }

  private shrink(): void {
    for (const [key, { bytes }] of [...this.kept].sort(([, a], [, b]) => a.lastUse - b.lastUse)) {
      if (this.bytes <= SHARE_KEPT * this.capBytes) return;
      this.kept.delete(key);
      this.bytes -= bytes;
    }
  }
}
