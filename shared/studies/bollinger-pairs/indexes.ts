// Decides which indexes the kernel holds. They change how fast a result comes, and never the result.
import { type Genome, LONGEST_WINDOW } from "./genes";
import { GradeTables } from "./grade-tables";
import type { Address, Kernel } from "./kernel";

const MEGABYTE = 2 ** 20;
const LEAST_BYTES = 32 * MEGABYTE;
/** No set trades without its index, so all 48 of the paper's ranges fit, up to half a million prices. */
const CROSSING_BYTES = { aCell: 680, most: 320 * MEGABYTE };
/** All 16 fit for 44 stocks over four years. */
const GRADE_BYTES = { aCell: 250, most: 192 * MEGABYTE };

function crossingKey({ mDay, oDay }: Genome): number {
  return mDay * (LONGEST_WINDOW + 1) + oDay;
}

export class Indexes {
  /** The one unused for longest comes first, and makes way. */
  private readonly crossings = new Map<number, Address>();
  private readonly crossingRoom: number;
  private currentKey = -1;
  private readonly grades: GradeTables;

  constructor(
    private readonly kernel: Kernel,
    cells: number,
  ) {
    const [forCrossings, forGrades] = [CROSSING_BYTES, GRADE_BYTES].map(({ aCell, most }) =>
      Math.min(Math.max(LEAST_BYTES, aCell * cells), most),
    );
    this.crossingRoom = Math.max(1, Math.floor(forCrossings / kernel.crossingIndexBytes()));
    this.grades = new GradeTables(kernel, forGrades);
  }

  /**
   * The order in which to trade a batch. It goes in rounds of as many crossing indexes as fit, those
   * already built first. Within a round, similar sets follow each other for the processor's cache.
   */
  private schedule(genomes: readonly Genome[]): Uint32Array {
    const keys = [...new Set(genomes.map(crossingKey))];
    keys.sort((one, other) => Number(this.crossings.has(other)) - Number(this.crossings.has(one)));
    const places = new Map(keys.map((key, place) => [key, place]));
    const groups = new Float64Array(genomes.length);
    const widths = new Float64Array(genomes.length);
    genomes.forEach((genome, at) => {
      const place = places.get(crossingKey(genome)) as number;
      const round = Math.floor(place / this.crossingRoom);
      groups[at] = (round * (LONGEST_WINDOW + 1) + genome.cDay) * keys.length + place;
      widths[at] = genome.entryWidth;
    });
    return Uint32Array.from(genomes.keys()).sort(
      (one, other) => groups[one] - groups[other] || widths[one] - widths[other],
    );
  }

  /** Gives the place of each set in turn, with the kernel ready to trade it. */
  *each(genomes: readonly Genome[]): Generator<number> {
    const order = this.schedule(genomes);
    for (let first = 0, end = 0; first < order.length; first = end) {
      const { cDay } = genomes[order[first]];
      while (end < order.length && genomes[order[end]].cDay === cDay) end++;
      this.grades.use(cDay, end - first);
      for (const at of order.subarray(first, end)) {
        this.useCrossings(genomes[at]);
        yield at;
      }
    }
  }

  private useCrossings(genome: Genome): void {
    const key = crossingKey(genome);
    if (key !== this.currentKey) {
      this.kernel.useCrossingIndex(this.crossingIndex(key, genome), genome.mDay, genome.oDay);
      this.currentKey = key;
    }
  }

  private crossingIndex(key: number, { mDay, oDay }: Genome): Address {
    let index = this.crossings.get(key);
    if (index === undefined) {
      index = this.roomForCrossings();
      this.kernel.buildCrossingIndex(index, mDay, oDay);
    }
    this.crossings.delete(key);
    this.crossings.set(key, index);
    return index;
  }

  private roomForCrossings(): Address {
    const { kernel, crossings } = this;
    if (crossings.size < this.crossingRoom) return kernel.reserve(kernel.crossingIndexBytes());
    const [[key, index]] = crossings;
    crossings.delete(key);
    return index;
  }
}
