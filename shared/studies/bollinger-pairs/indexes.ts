// Decides which indexes the kernel holds. They change how fast a result comes, and never the result.
import { type Genome, LONGEST_WINDOW } from "./genes";
import { GradeTables } from "./grade-tables";
import type { Address, Kernel } from "./kernel";

const MEGABYTE = 2 ** 20;
/** For each kind. Every index of the paper's ranges fits for 44 stocks over four years. */
const BYTES = { least: 32 * MEGABYTE, aCell: 250, most: 192 * MEGABYTE };
/** A large market's crossing index is slow to build, so their room grows when one is needed again. */
const GROWTH = { fromCells: 200_000, most: 300 * MEGABYTE };

function crossingKey({ mDay, oDay }: Genome): number {
  return mDay * (LONGEST_WINDOW + 1) + oDay;
}

export class Indexes {
  /** The one unused for longest comes first, and makes way. */
  private readonly crossings = new Map<number, Address>();
  private readonly everBuilt = new Set<number>();
  private crossingRoom: number;
  private readonly mostCrossings: number;
  private currentKey = -1;
  private readonly grades: GradeTables;

  constructor(
    private readonly kernel: Kernel,
    cells: number,
  ) {
    const { least, aCell, most } = BYTES;
    const bytes = Math.min(Math.max(least, aCell * cells), most);
    const grown = cells < GROWTH.fromCells ? bytes : GROWTH.most;
    this.mostCrossings = Math.floor(grown / kernel.crossingIndexBytes());
    this.crossingRoom = Math.max(1, Math.floor(bytes / kernel.crossingIndexBytes()));
    this.grades = new GradeTables(kernel, bytes);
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
      if (this.everBuilt.has(key) && this.crossingRoom < this.mostCrossings) this.crossingRoom++;
      this.everBuilt.add(key);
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
