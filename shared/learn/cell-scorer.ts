import { sumOf } from "../numerics/sum";
import type { Fold } from "../validation/folds";
import { exampleRows, type Examples } from "./examples";
import { fitModel, fullParams, predict } from "./fit";
import type { Model, ModelParams, Region } from "./model";
import { modelNamed } from "./models";
import { accuracy, auc, logLoss } from "./scores";
import type { Xgboost } from "./trees/xgboost/library";

export type Figures = Readonly<Record<"auc" | "accuracy" | "logLoss", number>>;

export interface CellScore {
  readonly valid: true;
  /** Means over the folds. */
  readonly figures: Figures;
}

/** What is known of every cell whose limits lie in the region, by the size of its ensemble. */
interface Known<Value> {
  readonly region: Region;
  readonly bySize: ReadonlyMap<number, Value>;
}

/** The cells that agree on every parameter but their limits and size. */
interface Family {
  readonly sizes: Set<number>;
  readonly byFold: readonly Known<Figures>[][];
  readonly overAll: Known<CellScore>[];
}

function meanOf(folds: readonly Figures[]): Figures {
  const mean = (name: keyof Figures): number =>
    sumOf(folds, (figures) => figures[name]) / folds.length;
  return { auc: mean("auc"), accuracy: mean("accuracy"), logLoss: mean("logLoss") };
}

/**
 * Scores a classifier's parameter sets under cross-validation. A fit reports the region of limits over
 * which it would have been the same, and stands for every smaller ensemble. No cell that it covers is
 * trained again, and each gets exactly the score that it would alone.
 */
export class CellScorer {
  /** How many models have been trained. */
  fits = 0;

  private readonly model: Model;
  private readonly defaults: ModelParams;
  private readonly limits: readonly string[];
  private readonly shared: ReadonlySet<string | undefined>;
  private readonly folds: readonly { train: Examples; validate: Examples }[];
  private readonly families = new Map<string, Family>();

  constructor(
    name: string,
    /** A function, where each fold has features of its own. */
    examples: Examples | ((fold: Fold) => Examples),
    folds: readonly Fold[],
    private readonly seed: number,
    private readonly xgboost?: Xgboost,
  ) {
    this.model = modelNamed(name);
    this.defaults = fullParams(this.model, {});
    const { sharing, schema } = this.model;
    this.limits = sharing?.limits.filter((limit) => limit in schema.shape) ?? [];
    this.shared = new Set([...this.limits, sharing?.size?.name]);
    this.folds = folds.map((fold) => {
      const own = typeof examples === "function" ? examples(fold) : examples;
      return { train: exampleRows(own, fold.train), validate: exampleRows(own, fold.validate) };
    });
  }

  score(cells: readonly ModelParams[]): CellScore[] {
    // Every size is noted first, so that one fit of the largest serves them all.
    const families = cells.map((cell) => this.enrol(cell));
    return cells.map((cell, at) => {
      const family = families[at];
      const known = this.lookUp(family.overAll, cell, () => this.crossValidate(family, cell));
      return known.bySize.get(this.sizeOf(cell)) as CellScore;
    });
  }

  private sizeOf(cell: ModelParams): number {
    const name = this.model.sharing?.size?.name;
    return name === undefined ? 1 : ((cell[name] ?? this.defaults[name]) as number);
  }

  private enrol(cell: ModelParams): Family {
    let key = "";
    for (const name in cell) if (!this.shared.has(name)) key += `${name}=${cell[name]},`;
    let family = this.families.get(key);
    if (!family) {
      family = { sizes: new Set(), byFold: this.folds.map(() => []), overAll: [] };
      this.families.set(key, family);
    }
    family.sizes.add(this.sizeOf(cell));
    return family;
  }

  /** The entry that covers the cell, made if there is none. It moves to the front, for the next cell. */
  private lookUp<Value>(
    entries: Known<Value>[],
    cell: ModelParams,
    make: () => Known<Value>,
  ): Known<Value> {
    const place = entries.findIndex((known) => this.covers(known, cell));
    if (place !== 0) entries.unshift(place < 0 ? make() : entries.splice(place, 1)[0]);
    return entries[0];
  }

  private covers({ region, bySize }: Known<unknown>, cell: ModelParams): boolean {
    for (const name of this.limits) {
      const value = (cell[name] ?? this.defaults[name] ?? Infinity) as number;
      if (value < region[name][0] || value > region[name][1]) return false;
    }
    return bySize.has(this.sizeOf(cell));
  }

  private crossValidate(family: Family, cell: ModelParams): Known<CellScore> {
    const folds = family.byFold.map((entries, fold) =>
      this.lookUp(entries, cell, () => this.fitFold(fold, cell, family.sizes)),
    );
    const region: Record<string, [number, number]> = {};
    for (const name of this.limits) {
      const ends = (end: 0 | 1): number[] => folds.map((known) => known.region[name][end]);
      region[name] = [Math.max(...ends(0)), Math.min(...ends(1))];
    }
    const bySize = new Map<number, CellScore>();
    for (const size of family.sizes) {
      const figures = folds.flatMap((known) => known.bySize.get(size) ?? []);
      if (figures.length === folds.length)
        bySize.set(size, { valid: true, figures: meanOf(figures) });
    }
    return { region, bySize };
  }

  private fitFold(fold: number, cell: ModelParams, wanted: Set<number>): Known<Figures> {
    const { name, sharing } = this.model;
    const { table, labels } = this.folds[fold].validate;
    const sizes = [...wanted].sort((a, b) => a - b);
    const largest = sharing?.size ? { ...cell, [sharing.size.name]: Math.max(...sizes) } : cell;
    const fitted = fitModel(name, largest, this.folds[fold].train, this.seed, this.xgboost);
    this.fits++;
    const predictions = sharing?.size?.predict(fitted.state, table, sizes) ?? [
      predict(fitted, table),
    ];
    const figures = predictions.map((predicted) => ({
      auc: auc(labels, predicted),
      accuracy: accuracy(labels, predicted),
      logLoss: logLoss(labels, predicted),
    }));
    return {
      region: sharing?.region(fitted.state) ?? {},
      bySize: new Map(sizes.map((size, at) => [size, figures[at]])),
    };
  }
}
