import { outlook, type OutlookPosition } from "../../backtest/outlook";
import type { Fill } from "../../backtest/terms";
import type { Shift } from "../../backtest/trader";
import { isoTime, shortTime } from "../../market/interval";
import type { Market } from "../../market/market";
import { InputError } from "../../numerics/input-error";
import type { Params } from "../../search/scorer";
import { encode, hashOf } from "../../stages/codec";
import type { Ref, TaskContext } from "../../stages/context";
import { single } from "../../stages/map";
import { outputOf, sequence } from "../../stages/sequence";
import type { Stage } from "../../stages/stage";
import { defineTask } from "../../stages/task";
import { trainingRanges } from "../../validation/windows";
import { type Data, jobOn, readData } from "../pipeline/data";
import { namedStudy } from "../pipeline/named-study";
import type { Outcome, Verdict } from "../pipeline/outcome";
import type { Dataset, Plan } from "../pipeline/plan";
import type { Fit, Study } from "../study";
import { type CurrentMarket, currentMarket, latestClose } from "./current-market";
import { type Account, type Holding, netHoldings, type Order, ordersFor } from "./orders";

/** A finished run, and what to ask of it. */
export interface Question {
  readonly plan: Plan;
  readonly outcome: Ref<Outcome>;
  /** The run's own files, or newer ones. */
  readonly dataset: Dataset;
  /** In milliseconds since 1970. */
  readonly now: number;
  readonly account?: Account;
}

export interface Signals {
  /** The opening time of the newest closed bar, at whose close all this was decided. */
  readonly asOf: string;
  readonly fill: Fill;
  /** Those that open positions at that bar. */
  readonly params: Params;
  readonly verdict: Verdict;
  readonly holdings: readonly Holding[];
  readonly positions: readonly OutlookPosition[];
  /** Present when there is an account. */
  readonly orders?: readonly Order[];
  readonly warnings: readonly string[];
}

interface Replay extends Question {
  readonly study: string;
  readonly data: Data;
}

/** The run's test goes on: each window's winner in turn, then that of a walk-forward's last fit. */
async function shiftsOn(
  market: Market,
  replay: Replay,
  fits: readonly Fit[],
  context: TaskContext,
): Promise<Shift[]> {
  const { plan, dataset, data } = replay;
  // Newer files may revise the run's last bar, and with it what was forecast there.
  const hasOwnFiles = hashOf(encode(dataset)) === hashOf(encode(plan.dataset));
  const shifts: Shift[] = [];
  for (const [index, train] of trainingRanges(data.schedule).entries()) {
    const from = data.schedule.windows.at(index)?.test.first ?? train.last + 1;
    if (from >= market.time.length) break;
    const job = { ...jobOn(plan, data, train), files: dataset.others };
    const { best, unprepared = best } = fits[index];
    shifts.push({
      from,
      trader: await namedStudy(replay.study).trader(
        hasOwnFiles ? best : unprepared,
        job,
        market,
        context,
      ),
    });
  }
  return shifts;
}

/** The ledger works in adjusted prices, and a broker in those that are quoted. */
function quoted(position: OutlookPosition, { market, prices }: CurrentMarket): OutlookPosition {
  const legs = position.legs.map((leg) => ({ ...leg, price: prices.get(leg.symbol) ?? leg.price }));
  const [{ symbol, price }] = legs;
  const series = market.series.find((one) => one.symbol === symbol);
  const scale = series ? price / latestClose(series.close) : 1;
  const { stopPrice, takeProfitPrice } = position;
  return {
    ...position,
    legs,
    stopPrice: stopPrice && stopPrice * scale,
    takeProfitPrice: takeProfitPrice && takeProfitPrice * scale,
  };
}

/** A file that was not updated looks like a halt, and later like a delisting. */
function laggingWarnings({ time, series }: Market, first: number): string[] {
  return series.flatMap(({ symbol, close }) => {
    const last = close.findLastIndex((price) => price > 0);
    if (last < first || last === time.length - 1) return [];
    return `${symbol} has no bar after ${shortTime(time[last])}, so it gives no signal. If it still trades, update its prices.`;
  });
}

const answer = defineTask("signals", async (replay: Replay, context): Promise<Signals> => {
  const { plan, dataset, data, now, account } = replay;
  const { settings } = plan;
  const { fits, result } = await context.load(replay.outcome);
  const stored = await context.load(data.market);
  const { first } = data.schedule.windows[0].test;
  const newer = { dataset, data: settings.data as NonNullable<typeof settings.data> };
  const current = await currentMarket(stored, newer, { since: stored.time[first], now }, context);
  const { market } = current;
  const last = market.time.length - 1;

  const shifts = await shiftsOn(market, replay, fits, context);
  const standing = outlook(market, { first, last }, settings, shifts);
  const positions = standing.positions.map((position) => quoted(position, current));
  const holdings = netHoldings(positions);
  const ordered = account && ordersFor(holdings, current.prices, account);
  return {
    asOf: isoTime(market.time[last]),
    fill: settings.fill,
    params: fits[shifts.length - 1].best.params,
    verdict: result.validation.verdict,
    holdings,
    positions,
    ...(ordered && { orders: ordered.orders }),
    warnings: [
      ...(standing.ruined
        ? ["The winner has lost everything since its test began, and trades no more."]
        : []),
      ...current.warnings,
      ...laggingWarnings(market, first),
      ...(ordered?.warnings ?? []),
    ],
  };
});

/** What a run's winner holds at the newest bar, and what it orders for the next. */
export function signalsOf(study: Study, question: Question): Stage<Signals> {
  const { plan } = question;
  return sequence(function* () {
    if (!plan.settings.data)
      throw new InputError("This run searched a plain function, so it has nothing to trade.");
    const data = yield* outputOf(readData(study, plan));
    return yield* outputOf(
      single("replaying", answer({ ...question, study: study.name, data }, { seconds: 1 })),
    );
  });
}
