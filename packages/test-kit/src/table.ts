/** One table of the benchmarks page. */
export interface Table {
  title: string;
  /** How the figures were taken, in a few sentences of Markdown, with any case where we lose and why. */
  method: string;
  /** The first column names the row. Put the unit in the heading. */
  columns: string[];
  rows: (string | number)[][];
  /** Draws these columns as bars. They share a unit, and the first is ours. */
  chart?: { columns: string[]; better: 'higher' | 'lower' };
  /** npm packages that were measured against; their versions are looked up. Text with a space is kept as it is. */
  peers?: string[];
  /** What drew the frames or ran the code, where that is not Node on this processor. */
  renderer?: string;
}

/** A table as it is stored, with where it was measured. */
export interface StoredTable extends Table {
  machine: string;
}
