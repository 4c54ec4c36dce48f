import { fitSeconds } from "../../learn/fit";
import type { FittedModel } from "../../learn/model";
import type { BarRange } from "../../market/market";
import type { Handle, Ref } from "../../stages/context";
import { map, slices } from "../../stages/map";
import { parallel } from "../../stages/parallel";
import { outputOf, sequence } from "../../stages/sequence";
import type { Stage } from "../../stages/stage";
import { defineTask } from "../../stages/task";
import { barCount } from "../../validation/periods";
import type { Fit } from "../study";
import { forecastOf, type StoredForecast, type TrainedModel } from "./fitting";
import type { Lessons } from "./lessons";
import { withFitted } from "./with-fitted";

interface Request {
  readonly lessons: Handle<Lessons>;
  readonly model: Ref<FittedModel>;
  readonly rows: BarRange;
  readonly bars: BarRange;
}

const forecastTest = defineTask("models.forecast", async (request: Request, context) => {
  const { lessons, model, rows, bars } = request;
  const forecast = forecastOf(await context.load(model), await context.open(lessons), rows, bars);
  return { bars, forecast: await context.save(forecast) };
});

/** The test's lessons, and what is needed to guess how long its forecasts take. */
interface Test {
  /** On the market that ends at bar `last`. */
  readonly lessons: Handle<Lessons>;
  readonly last: number;
  readonly columns: number;
  /** What `Lessons.annotate` takes for each bar. */
  readonly noteSeconds?: number;
}

/** At most one task for each worker, since every task loads the model. */
function forecastsOf(trained: TrainedModel, test: Test): Stage<StoredForecast[]> {
  const { name, params, classes, folds, rows } = trained;
  const { lessons, last, columns, noteSeconds = 0 } = test;
  const model = trained.model as Ref<FittedModel>;
  const first = folds[folds.length - 1].bars.last + 1;
  const shape = { rows: barCount(rows), columns, classes };
  const secondsEach = noteSeconds + fitSeconds(name, params, shape) / shape.rows;
  return map("testing", (pace) =>
    slices(last + 1 - first, secondsEach, {
      ...pace,
      taskSeconds: Infinity,
      taskSize: undefined,
    }).map(([from, to]) =>
      forecastTest(
        { lessons, model, rows, bars: { first: first + from, last: first + to - 1 } },
        { seconds: (to - from) * secondsEach },
      ),
    ),
  );
}

/** A study's `prepareTest`, when each of the fit's rivals is a `TrainedModel`. */
export function withTestForecasts(fit: Fit, test: Test): Stage<Fit> {
  return sequence(function* () {
    const models = (fit.rivals ?? []).map(({ fitted }) => fitted as TrainedModel);
    const done = yield* outputOf(parallel(models.map((model) => forecastsOf(model, test))));
    return withFitted(fit, (model: TrainedModel) => ({
      ...model,
      ahead: done[models.findIndex(({ name }) => name === model.name)],
    }));
  });
}
