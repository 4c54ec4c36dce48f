import type { TaskContext } from "../stages/context";
import { type Milestone, withMilestone } from "./history";
import type { Lineage, Method } from "./method";
import { survivors } from "./methods/survival";
import type { SearchPlan } from "./problem";
import { type Layout, layoutOf, type Rows } from "./rows";
import { EMPTY_TALLY, type Tally, tallied } from "./tally";
import { EMPTY_PAGE, logged, type TrialPage } from "./trial-log";

/** One population, and what it remembers. Its size does not grow with the generations. */
export interface Island extends Lineage {
  readonly tally: Tally;
  readonly history: readonly Milestone[];
  /** The last generation that bettered the best value of an objective. */
  readonly improvedAt: number;
  /** Higher is better in each: the least violation, negated, then the best of each objective. */
  readonly records: readonly number[];
  readonly trials: TrialPage | null;
}

/** The share of a population that migrates. */
const MIGRANT_SHARE = 0.05;

export function newIsland(lane: number, keepsTrials: boolean): Island {
  return {
    lane,
    generation: 0,
    leadChangedAt: 0,
    parents: new Float64Array(),
    tally: EMPTY_TALLY,
    history: [],
    improvedAt: 1,
    records: [],
    trials: keepsTrials ? EMPTY_PAGE : null,
  };
}

/** The row's first objective, or NaN unless it is valid and keeps the constraints. */
export function fitnessAt(rows: Rows, row: number, layout: Layout): number {
  return rows[row + layout.violation] === 0 ? rows[row + layout.fitness] : NaN;
}

function recordsOf(before: readonly number[], brood: Rows, layout: Layout): number[] {
  const { violation, constrained, width } = layout;
  const records = Array.from(
    { length: constrained - violation },
    (_, at) => before[at] ?? -Infinity,
  );
  for (let row = 0; row < brood.length; row += width) {
    records[0] = Math.max(records[0], -brood[row + violation]);
    if (brood[row + violation] > 0) continue;
    for (let at = 1; at < records.length; at++) {
      records[at] = Math.max(records[at], brood[row + violation + at]);
    }
  }
  return records;
}

export function hasStalled({ generation, improvedAt }: Island, { patience }: SearchPlan): boolean {
  return patience !== undefined && generation - improvedAt >= patience;
}

/** The island after one more generation, given that generation's scored children. */
export async function advanced(
  island: Island,
  brood: Rows,
  plan: SearchPlan,
  method: Method,
  context: TaskContext,
): Promise<Island> {
  const layout = layoutOf(plan);
  const generation = island.generation + 1;
  const parents = method.select(island, brood);
  const tally = tallied(island.tally, brood, layout);
  const records = recordsOf(island.records, brood, layout);
  const improved = records.some((record, at) => record > island.records[at]);
  const hasSameLead = parents[layout.fitness] === island.parents[layout.fitness];
  const middle = layout.width * Math.floor(parents.length / layout.width / 2);
  return {
    lane: island.lane,
    generation,
    leadChangedAt: hasSameLead ? island.leadChangedAt : generation,
    parents,
    tally,
    history: withMilestone(island.history, {
      generation,
      best: fitnessAt(tally.leaders, 0, layout),
      median: fitnessAt(parents, middle, layout),
    }),
    improvedAt: improved ? generation : island.improvedAt,
    records,
    trials: island.trials && (await logged(island.trials, brood, context)),
  };
}

/** The island with its neighbour's best in place of its worst. */
export function withMigrants(island: Island, neighbour: Island, plan: SearchPlan): Island {
  const length = Math.ceil(plan.population * MIGRANT_SHARE) * layoutOf(plan).width;
  return {
    ...island,
    parents: survivors(plan, island.parents, neighbour.parents.subarray(0, length)),
  };
}
