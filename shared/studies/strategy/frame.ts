import type { Series } from "../../market/market";
import type { ColumnCache, Columns } from "./column-cache";
import { type LongBars, longBars } from "./long-bars";
import { Fault } from "./modules";

type Field = "open" | "high" | "low" | "close" | "volume";

/** One symbol at one interval. It makes the columns that a strategy asks for, and has them cached. */
export class Frame {
  private readonly fields: Partial<Record<Field, Float64Array>> = {};
  private readonly longerFrames = new Map<string, Frame>();

  constructor(
    readonly series: Series,
    /** The market's calendar, which every column that is handed out follows. */
    readonly time: Float64Array,
    private readonly cache: ColumnCache,
    private readonly key: string,
    /** Set when `series` is of a longer interval than the market. */
    private readonly long?: LongBars,
  ) {}

  get open(): Float64Array {
    return (this.fields.open ??= this.given("open", this.series.open));
  }
  get high(): Float64Array {
    return (this.fields.high ??= this.given("high", this.series.high));
  }
  get low(): Float64Array {
    return (this.fields.low ??= this.given("low", this.series.low));
  }
  get close(): Float64Array {
    return (this.fields.close ??= this.given("close", this.series.close));
  }
  get volume(): Float64Array {
    return (this.fields.volume ??= this.given("volume", this.series.volume));
  }

  extra(name: string): Float64Array {
    const { extras, symbol } = this.series;
    if (Object.hasOwn(extras, name)) return this.given(`extra ${name}`, extras[name]);
    const known = Object.keys(extras).join(", ") || "none";
    throw new Fault(
      `asks for the column "${name}", which ${symbol} lacks. Its extra columns are: ${known}.`,
    );
  }

  longer(interval: string): Frame {
    if (this.long) throw new Fault("calls every() twice over. Call it on the symbol's own bars.");
    return this.longerFrames.getOrInsertComputed(interval, () => {
      const long = longBars(this.series, this.time, interval);
      return new Frame(long.series, this.time, this.cache, `${this.key} ${interval}`, long);
    });
  }

  /** An indicator of `source`, or of the close. One of a column that the strategy made is not kept. */
  derive<Made extends Columns>(
    name: string,
    source: ArrayLike<number> | undefined,
    indicator: (values: Float64Array) => Made,
  ): Made {
    const compute = (): Made => {
      const made = indicator(source ? this.valuesOf(source) : this.series.close);
      return this.long ? this.long.spread(made) : made;
    };
    const sourceName = source ? this.cache.nameOf(source) : "";
    if (sourceName === undefined) return compute();
    return this.cache.get(`${this.key} ${name}[${sourceName}]`, compute);
  }

  private given(name: string, column: Float64Array): Float64Array {
    const { long } = this;
    if (long) return this.cache.get(`${this.key} ${name}`, () => long.spread(column));
    this.cache.name(column, `${this.key} ${name}`);
    return column;
  }

  private valuesOf(source: ArrayLike<number>): Float64Array {
    if (source.length !== this.time.length) {
      throw new Fault(
        "gives an indicator something other than a column with a value for each bar.",
      );
    }
    if (this.long) return this.long.sample(source);
    return source instanceof Float64Array ? source : Float64Array.from(source);
  }
}
