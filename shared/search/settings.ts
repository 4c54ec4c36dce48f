import * as z from "zod";

/** The figures of a backtest that a search can maximise or constrain. */
const FIGURES = [
  "fitness",
  "totalReturn",
  "profit",
  "sharpe",
  "sortino",
  "calmar",
  "maxDrawdown",
  "profitFactor",
  "winRate",
  "trades",
] as const;

const objective = z.enum([...FIGURES, "profitWithDrawdown"]);
const value = z.union([z.number(), z.string().max(1000), z.boolean()]);
const values = z.array(value).min(1).max(10_000);
const bound = z.union([z.number(), z.string().max(1000)]);

const overrideSchema = z.union(
  [
    value,
    values,
    z.strictObject({
      min: bound.optional().describe("The lowest value, or the name of the gene that sets it"),
      max: bound.optional().describe("The highest value, or the name of the gene that sets it"),
      step: z.number().min(1e-9).optional().describe("The distance between values"),
      values: values.optional().describe("The only values to try"),
    }),
  ],
  { error: 'Give one value, [min, max], { "min", "max", "step" } or { "values": [...] }' },
);

export type Override = z.output<typeof overrideSchema>;

const constraintSchema = z
  .strictObject(
    {
      min: z.number().optional().describe("The lowest value allowed"),
      max: z.number().optional().describe("The highest value allowed"),
    },
    {
      error: ({ code }) =>
        code === "invalid_type" ? 'Give a bound, as in { "min": -0.2 }' : undefined,
    },
  )
  .refine(({ min, max }) => min !== undefined || max !== undefined, "Give min, max or both")
  .refine(({ min = -Infinity, max = Infinity }) => min <= max, "min is above max. Swap them");

const constraintsSchema = z
  .strictObject(Object.fromEntries(FIGURES.map((name) => [name, constraintSchema.optional()])))
  .refine(({ maxDrawdown }) => (maxDrawdown?.min ?? 0) <= 0 && (maxDrawdown?.max ?? 0) <= 0, {
    path: ["maxDrawdown"],
    message: 'Drawdowns are negative. To lose at most 20% from a peak, write { "min": -0.2 }',
  });

export const searchSchema = z.strictObject({
  method: z
    .enum(["genetic", "random", "grid"])
    .optional()
    .describe("How candidates are proposed. The default is genetic for genes and grid for models"),
  population: z.int().min(2).max(1_000_000).default(60).describe("Candidates on each island"),
  generations: z
    .int()
    .min(1)
    .max(1_000_000)
    .default(100)
    .describe("Generations to score, the first, random one included"),
  seed: z.int().min(0).default(1).describe("The same spec and seed give the same result"),
  objective: z
    .union([objective, z.array(objective).min(1).max(4)], {
      error: `Give one of ${objective.options.join(", ")}, or a list of up to four of them`,
    })
    .default("fitness")
    .describe("What to maximise: `fitness` is the study's own. A list gives a Pareto front"),
  constraints: constraintsSchema
    .default({})
    .describe('Bounds that the winner must keep in training: { "maxDrawdown": { "min": -0.2 } }'),
  genes: z
    .record(z.string().max(1000), overrideSchema)
    .default({})
    .describe("By gene: a value that fixes it, [min, max], { min, max, step } or { values }"),
  islands: z
    .int()
    .min(1)
    .max(1000)
    .default(1)
    .describe("Populations that evolve side by side and exchange their best"),
  migrateEvery: z
    .int()
    .min(1)
    .max(1_000_000)
    .optional()
    .describe("Generations between exchanges. By default they follow generations 20, 40, 80, ..."),
  repeats: z
    .int()
    .min(1)
    .max(1000)
    .default(1)
    .describe("Independent searches, whose spread shows how much the result owes to the seed"),
  patience: z
    .int()
    .min(1)
    .max(1_000_000)
    .optional()
    .describe("An island stops after this many generations without a better candidate"),
  clusters: z
    .int()
    .min(2)
    .max(1000)
    .optional()
    .describe("Scores one candidate from each of this many k-means clusters of a generation"),
  gridPoints: z
    .int()
    .min(2)
    .max(10_000)
    .default(5)
    .describe("Values that a grid takes from each range that has no step"),
  start: z
    .union([z.literal("hall-of-fame"), z.array(z.record(z.string(), value)).max(10_000)], {
      error: 'Give a list of parameter sets, or "hall-of-fame"',
    })
    .default([])
    .describe("Known parameter sets to put in the first generation, or `hall-of-fame`"),
  keepTrials: z
    .boolean()
    .optional()
    .describe("Stores every candidate for export. By default, in searches of up to a million"),
});

export type SearchSettings = z.output<typeof searchSchema>;
