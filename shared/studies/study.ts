import type * as z from "zod";
import type { Trader } from "../backtest/trader";
import type { Examples } from "../learn/examples";
import type { BarRange, Market } from "../market/market";
import type { Params } from "../search/scorer";
import type { Handle, Ref, TaskContext } from "../stages/context";
import type { Stage } from "../stages/stage";
import type { Section } from "./figure";
import type { Settings } from "./settings";

/** The user's own module, bundled with its imports. */
export interface ModuleRef {
  readonly name: string;
  readonly hash: string;
}

/** What any search is given, with or without prices. Plain data, so it can travel in a task. */
export interface Brief<Own extends Settings = Settings> {
  readonly settings: Own;
  readonly module?: ModuleRef;
  /** Known parameters to start the search from. */
  readonly starters?: readonly Params[];
  /** Set when a finished run is extended: the `continuation` of its fit. */
  readonly continuation?: Ref<unknown>;
}

/** A study's view of one training period. */
export interface Job<Own extends Settings = Settings> extends Brief<Own> {
  /** Ends with the training period, so that nothing fitted can see a later bar. */
  readonly market: Handle<Market>;
  readonly symbols: readonly string[];
  readonly train: BarRange;
  /** The other files that the spec's `data` names, by their key there, such as `news`. */
  readonly files?: Readonly<Record<string, { readonly name: string; readonly hash: string }>>;
}

/** Everything needed to trade one way. */
export interface Candidate {
  readonly params: Params;
  /** What else was fitted on the training period, such as a model. Small, or a blob's hash. */
  readonly fitted?: unknown;
}

export interface Ranked extends Candidate {
  /** On the training period; null for an invalid candidate. */
  readonly fitness: number | null;
}

/** What a study learned from one training period. */
export interface Fit {
  readonly best: Ranked;
  /** What `fitness` measures. Only candidates with the same objective are ranked together. */
  readonly objective: string;
  /** Candidates proposed. */
  readonly evaluations: number;
  /** The best distinct valid candidates, best first, for the hall of fame. */
  readonly leaders: readonly Ranked[];
  /** Of a study with models: each one's best candidate, valid or not, best first. */
  readonly rivals?: readonly Ranked[];
  /** `best` before `prepareTest`, whose work holds for the run's own files alone. */
  readonly unprepared?: Candidate;
  /** A bounded, seeded sample of the candidates tried, for the overfitting statistics. */
  readonly sample: readonly Candidate[];
  /** Candidates a small step from the best. */
  readonly neighbours: readonly Candidate[];
  /** The study's own baselines, by name. Buy-and-hold is added to them. */
  readonly baselines: Readonly<Record<string, Candidate>>;
  /** Symbols to hold alone as baselines, named `hold:SYMBOL`. */
  readonly held?: readonly string[];
  readonly warnings: readonly string[];
  /** Added to the run's result. */
  readonly fields: Readonly<Record<string, unknown>>;
  /** Added to the report. */
  readonly sections: Ref<readonly Section[]>;
  /** Lets a later run go on where this search ended. */
  readonly continuation?: Ref<unknown>;
  /** Every candidate tried, in order, for export. */
  readonly trials?: Ref<unknown>;
}

/** A fit, with the bars that came after its training period. */
export interface Trial<Own extends Settings = Settings> {
  readonly job: Job<Own>;
  readonly fit: Fit;
  readonly market: Market;
  readonly test: BarRange;
}

/** What a study adds once the test period is known. */
export interface Findings {
  readonly fields: Readonly<Record<string, unknown>>;
  readonly sections: readonly Section[];
  readonly warnings?: readonly string[];
}

/** What a study's models learn from, before any mining or selection. Each has a row for every bar. */
export interface TrainingTable extends Pick<Examples, "table" | "labels"> {
  readonly nextReturns: Float64Array;
  /** The bars that are learned from. */
  readonly rows: BarRange;
}

export interface StudyEffort {
  readonly seconds: number;
  readonly evaluations: number;
  /** The part of `seconds` that trains models. */
  readonly training?: { readonly seconds: number; readonly longestFit: number };
}

/** A way to find strategies. Testing, the verdict, walk-forward, signals and the report follow. */
export interface Study<Own extends Settings = Settings> {
  readonly name: string;
  /** `settingsSchema`, extended with the study's own keys. */
  readonly schema: z.ZodType<Own> & Pick<z.ZodObject, "shape">;
  /** The share of the bars kept for the test when the spec gives no dates. */
  readonly testShare: number;

  /** Roughly what `fit` takes on a training period of this size. */
  effort(settings: Own, symbols: number, bars: number): StudyEffort;

  fit(job: Job<Own>): Stage<Fit>;

  /**
   * How a candidate trades on `market`, which starts with the job's bars and may run past them. On
   * training bars, a model trades its out-of-fold predictions.
   */
  trader(
    candidate: Candidate,
    job: Job<Own>,
    market: Market,
    context: TaskContext,
  ): Trader | Promise<Trader>;

  /**
   * Does, as tasks side by side, the heavy work that `trader` would have to do on `market`, which ends
   * with the test at bar `last`: forecasts, or further fits. The fit that it gives trades as `fit` does.
   */
  prepareTest?(job: Job<Own>, fit: Fit, market: Handle<Market>, last: number): Stage<Fit>;

  /** A faster way to the curves that the ledger gives these candidates on the training period. */
  trainingEquity?(
    candidates: readonly Candidate[],
    job: Job<Own>,
    context: TaskContext,
  ): Promise<Float64Array[]>;

  /** Runs in place of `fit` when the spec has no `data`: a search that is not a backtest. */
  searchWithoutData?(brief: Brief<Own>): Stage<Fit>;

  /** For `evoquant backtest`: the figures of each parameter set over the job's period. */
  backtest?(job: Job<Own>, sets: readonly unknown[]): Stage<readonly object[]>;

  /** For `evoquant features`. `market` is the job's. */
  features?(
    job: Job<Own>,
    market: Market,
    context: TaskContext,
  ): TrainingTable | Promise<TrainingTable>;

  examine?(trial: Trial<Own>, context: TaskContext): Promise<Findings>;
}
