import { Random } from "../../numerics/random";
import type { Locus } from "../gene-space";
import { drawGenome, type Genome, repair } from "../genome";
import type { Breed, Lineage, Method } from "../method";
import type { SearchPlan } from "../problem";
import { layoutOf } from "../rows";
import { randomBreeder } from "./random";
import { survivors } from "./survival";
import { tournament } from "./tournament";

/** Of the children. The rest come from crossover. */
const SHARES = { newcomer: 0.05, differential: 0.5 };
/** Most mothers win a tournament of two. More of these would start faster, and end lower. */
const FAVOURITES = { share: 0.3, entrants: 16 };
/** A population is spent once this share of it ties for first place, after so many idle generations. */
const SPENT = { tiedShare: 0.2, fewestTied: 4, idleGenerations: 8 };

/** A step of any size from a thousandth of the range to half of it, or another choice. */
function mutated({ min, max, step, ordered }: Locus, allele: number, random: Random): number {
  if (!ordered) return (allele + 1 + random.below(max)) % (max + 1);
  const size = Math.max(step, ((max - min) * random.next()) / (1 << random.below(6)));
  const up = allele <= min || (allele < max && random.next() < 0.5);
  return up ? allele + size : allele - size;
}

/** Simulated binary crossover's spread, for a distribution index of 15. */
function spreadFactor(random: Random): number {
  const root = Math.sqrt(Math.sqrt(Math.sqrt(Math.sqrt(1 - random.next()))));
  return random.next() < 0.5 ? root : 1 / root;
}

function breeder(plan: SearchPlan, { lane, generation, parents }: Lineage): Breed {
  const { space, seed } = plan;
  const layout = layoutOf(plan);
  const count = parents.length / layout.width;
  const free = space.flatMap(({ min, max }, at) => (min < max ? [at] : []));

  /** Moves a parent by a share of the way from any other to a good one. */
  function differential(genome: Genome, mother: number, random: Random): void {
    const from = layout.width * random.below(count);
    const to = tournament(parents, layout, random, 8);
    const weight = 0.3 + 0.6 * random.next();
    for (const at of free) {
      if (random.next() < 0.1) continue;
      genome[at] = space[at].ordered
        ? parents[mother + at] + weight * (parents[to + at] - parents[from + at])
        : parents[to + at];
    }
  }

  /** Takes each gene from a second parent with even odds, and scatters it a little. */
  function crossover(genome: Genome, mother: number, random: Random): void {
    const father = tournament(parents, layout, random);
    for (const at of free) {
      if (random.next() < 0.5) continue;
      const half = (parents[father + at] - parents[mother + at]) / 2;
      genome[at] += half + (space[at].ordered ? half * spreadFactor(random) : half);
    }
  }

  function isCopy(genome: Genome, mother: number): boolean {
    return free.every((at) => genome[at] === parents[mother + at]);
  }

  return (child, genome) => {
    const random = new Random(seed, lane, generation, child);
    const entrants = random.next() < FAVOURITES.share ? FAVOURITES.entrants : 2;
    const mother = tournament(parents, layout, random, entrants);
    const kind = random.next();
    if (kind < SHARES.newcomer || parents[mother + layout.violation] === Infinity) {
      drawGenome(space, genome, random);
      return;
    }
    for (let at = 0; at < space.length; at++) genome[at] = parents[mother + at];
    const isDifferential = kind < SHARES.newcomer + SHARES.differential;
    (isDifferential ? differential : crossover)(genome, mother, random);
    repair(space, genome);
    if (free.length > 0 && ((!isDifferential && random.next() < 0.7) || isCopy(genome, mother))) {
      const at = free[random.below(free.length)];
      genome[at] = mutated(space[at], genome[at], random);
      repair(space, genome);
    }
  };
}

/** A backtest's fitness has plateaus, and a population that has gathered on one seldom leaves it. */
function isSpent(plan: SearchPlan, { generation, leadChangedAt, parents }: Lineage): boolean {
  // The children of a cluster borrow one fitness, so their ties say nothing.
  if (plan.objectives.length > 1 || plan.clusters !== undefined) return false;
  if (generation - leadChangedAt < SPENT.idleGenerations) return false;
  const { width, violation, fitness } = layoutOf(plan);
  const last =
    width * Math.max(SPENT.fewestTied - 1, Math.floor(plan.population * SPENT.tiedShare));
  return parents[last + violation] === 0 && parents[last + fitness] === parents[fitness];
}

/** The default GA. With several objectives its survivors make it NSGA-II. */
export function defaultGa(plan: SearchPlan): Method {
  const startsAfresh = (lineage: Lineage): boolean =>
    lineage.generation === 0 || isSpent(plan, lineage);
  return {
    blind: false,
    proposedBy: (generations) => generations * plan.population,
    breeder: (lineage) => (startsAfresh(lineage) ? randomBreeder : breeder)(plan, lineage),
    select: (lineage, brood) =>
      survivors(plan, startsAfresh(lineage) ? new Float64Array() : lineage.parents, brood),
  };
}
