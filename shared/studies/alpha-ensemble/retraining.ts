import { fitSeconds } from "../../learn/fit";
import type { Market } from "../../market/market";
import type { Handle, Ref } from "../../stages/context";
import { map, slices } from "../../stages/map";
import { parallel } from "../../stages/parallel";
import { outputOf, sequence } from "../../stages/sequence";
import type { Stage } from "../../stages/stage";
import { defineTask } from "../../stages/task";
import { withFitted } from "../classifying/with-fitted";
import { xgboostFor } from "../classifying/xgboost";
import type { Fit } from "../study";
import { type AlphaJob, outlineOf } from "./evidence";
import { examplesFor, type Member, refitOpinion } from "./members";
import { membersOf, type Panel, panelOf } from "./panel";
import { barsBetweenRefits } from "./settings";

interface Turns {
  readonly job: AlphaJob;
  readonly market: Handle<Market>;
  readonly member: Member;
  readonly first: number;
  readonly end: number;
  readonly every: number;
}

const refit = defineTask(
  "alpha.refit",
  async ({ job, market, member, ...bars }: Turns, context) => {
    const examples = await examplesFor(member, job, await context.open(market), context);
    const { seed } = job.settings.search;
    const xgboost = xgboostFor(context, job.settings.execution);
    return context.save(refitOpinion(member, examples(), { ...bars, seed }, xgboost));
  },
);

function refitsOf(turns: Turns): Stage<Ref<Float64Array>[]> {
  const { job, member, first, end, every } = turns;
  const shape = { ...outlineOf(job.settings), rows: end - member.rows.first };
  const secondsEach = 0.005 + fitSeconds(member.name, member.params, shape);
  return map("retraining", (pace) =>
    slices(Math.ceil((end - first) / every), secondsEach, pace).map(([from, to]) =>
      refit(
        { ...turns, first: first + from * every, end: Math.min(end, first + to * every) },
        { seconds: (to - from) * secondsEach, work: "training" },
      ),
    ),
  );
}

/** The fit, with the refits of every member that trades the test period done side by side. */
export function withRefits(
  job: AlphaJob,
  fit: Fit,
  market: Handle<Market>,
  last: number,
): Stage<Fit> {
  return sequence(function* () {
    const every = barsBetweenRefits(job.settings);
    if (every === undefined) return fit;
    const { rivals = [], baselines } = fit;
    const all = [...rivals, ...Object.values(baselines)].map(panelOf).flatMap(membersOf);
    const members = [...new Map(all.map((member) => [member.model, member])).values()];
    const turns = { job, market, first: job.train.last + 1, end: last + 1, every };
    const done = yield* outputOf(parallel(members.map((member) => refitsOf({ ...turns, member }))));

    const refitted = (member: Member): Member => ({
      ...member,
      refits: done[members.findIndex(({ model }) => model === member.model)],
    });
    return withFitted(fit, (panel: Panel) =>
      "members" in panel ? { ...panel, members: panel.members.map(refitted) } : refitted(panel),
    );
  });
}
