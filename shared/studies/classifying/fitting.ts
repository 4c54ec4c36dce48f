import { exampleRows } from "../../learn/examples";
import { tableRows } from "../../learn/feature-table";
import { fitModel, fitSeconds, predict } from "../../learn/fit";
import type { FittedModel, ModelParams } from "../../learn/model";
import { accuracy, auc } from "../../learn/scores";
import type { BarRange } from "../../market/market";
import type { Ref } from "../../stages/context";
import type { Hardware } from "../../stages/hardware";
import { map, single } from "../../stages/map";
import { parallel } from "../../stages/parallel";
import { outputOf, sequence } from "../../stages/sequence";
import type { Stage } from "../../stages/stage";
import { defineTask, type Effort } from "../../stages/task";
import { barCount } from "../../validation/periods";
import type { Lessons } from "./lessons";
import type { ModelSettings } from "./settings";
import type { Training } from "./training";
import { type Tuned, tuneModel } from "./tuning";
import { xgboostFor } from "./xgboost";

/** What a model says of some bars that it did not learn from. */
export interface Forecast {
  /** Bar after bar, the probability of each class. */
  readonly probabilities: Float64Array;
  /** The columns of `Lessons.annotate`. */
  readonly notes: readonly Float64Array[];
}

export interface StoredForecast {
  readonly bars: BarRange;
  readonly forecast: Ref<Forecast>;
}

export interface FoldForecast extends StoredForecast {
  readonly auc: number;
  readonly accuracy: number;
}

export interface Cell {
  readonly name: string;
  readonly params: ModelParams;
}

/** One cell of one model, fitted. It is small, and serves as a candidate's `fitted`. */
export interface TrainedModel extends Cell {
  readonly classes: number;
  readonly folds: readonly FoldForecast[];
  /** What the final model learned from. It forecasts the bars after the last fold's. */
  readonly rows: BarRange;
  /** A cell that only serves the overfitting statistics has none. */
  readonly model?: Ref<FittedModel>;
  readonly trainedOn?: Hardware;
  /** The final model's forecasts of the bars after the last fold's, made ahead of the test. */
  readonly ahead?: readonly StoredForecast[];
}

/** All that was done for one of the spec's models. */
export interface Trained extends Pick<Tuned, "axes" | "leaders" | "evaluations" | "log"> {
  readonly best: TrainedModel;
  readonly sample: readonly TrainedModel[];
}

export function forecastOf(
  fitted: FittedModel,
  lessons: Lessons,
  train: BarRange,
  bars: BarRange,
): Forecast {
  return {
    probabilities: predict(fitted, tableRows(lessons.examples(train).table, bars)),
    notes: lessons.annotate?.(fitted, train, bars) ?? [],
  };
}

const forecastFold = defineTask(
  "models.fold",
  async (task: Cell & { training: Training; fold: number }, context): Promise<FoldForecast> => {
    const { name, params, training, fold } = task;
    const { train, validate } = training.folds[fold];
    const lessons = await context.open(training.lessons);
    const examples = lessons.examples(train);
    const fitted = fitModel(
      name,
      params,
      exampleRows(examples, train),
      training.seed,
      xgboostFor(context, training.hardware),
    );
    // The final model has seen labels that reach the period's last bars, so it may not trade them.
    const isLast = fold === training.folds.length - 1;
    const bars = isLast ? { first: validate.first, last: training.lastBar } : validate;
    const forecast = forecastOf(fitted, lessons, train, bars);
    const { labels, classes } = exampleRows(examples, validate);
    const scored = forecast.probabilities.subarray(0, labels.length * classes);
    return {
      bars,
      forecast: await context.save(forecast),
      auc: auc(labels, scored),
      accuracy: accuracy(labels, scored),
    };
  },
);

const fitFinal = defineTask(
  "models.final",
  async ({ name, params, training }: Cell & { training: Training }, context) => {
    const { lessons, rows, seed } = training;
    const examples = (await context.open(lessons)).examples(rows);
    const xgboost = xgboostFor(context, training.hardware);
    const fitted = fitModel(name, params, exampleRows(examples, rows), seed, xgboost);
    return { model: await context.save(fitted), trainedOn: fitted.trainedOn };
  },
);

function effortOf({ name, params }: Cell, { columns, classes }: Training, rows: BarRange): Effort {
  const seconds = 0.05 + fitSeconds(name, params, { rows: barCount(rows), columns, classes });
  return { seconds, work: "training" };
}

/** A cell's out-of-fold forecasts, with a task for each fold. */
function outOfFold(training: Training, cell: Cell): Stage<TrainedModel> {
  return sequence(function* () {
    const folds = yield* outputOf(
      map("training", () =>
        training.folds.map(({ train }, fold) =>
          forecastFold({ ...cell, training, fold }, effortOf(cell, training, train)),
        ),
      ),
    );
    return { ...cell, classes: training.classes, folds, rows: training.rows };
  });
}

/** Tunes one model. Then, in one round, it forecasts each fold and is fitted on every row. */
function trainModel(training: Training, name: string, settings: ModelSettings): Stage<Trained> {
  return sequence(function* () {
    const folds = training.folds.slice(0, training.tuningFolds);
    const { best, sample, ...search } = yield* outputOf(
      tuneModel({ ...training, folds }, name, settings.models[name], settings.search),
    );
    const cell = { name, params: best };
    const uncounted = search.axes.length === 0 ? 1 : 0;
    const effort = { ...effortOf(cell, training, training.rows), evaluations: uncounted };
    const [final, forecasts, others] = yield* outputOf(
      parallel([
        single("training", fitFinal({ ...cell, training }, effort)),
        outOfFold(training, cell),
        parallel(sample.map((params) => outOfFold(training, { name, params }))),
      ]),
    );
    return { best: { ...forecasts, ...final }, sample: others, ...search };
  });
}

/** Every model of the spec, side by side, in the order of the library's list. */
export function trainModels(training: Training, settings: ModelSettings): Stage<Trained[]> {
  return parallel(Object.keys(settings.models).map((name) => trainModel(training, name, settings)));
}
