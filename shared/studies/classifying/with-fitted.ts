import type { Candidate, Fit } from "../study";

/** The fit, with a new `fitted` for each candidate that trades the test and has one. */
export function withFitted<Fitted>(fit: Fit, renew: (fitted: Fitted) => Fitted): Fit {
  const renewed = <Own extends Candidate>(candidate: Own): Own =>
    candidate.fitted ? { ...candidate, fitted: renew(candidate.fitted as Fitted) } : candidate;
  const named = Object.entries(fit.baselines).map(([name, one]) => [name, renewed(one)] as const);
  return {
    ...fit,
    best: renewed(fit.best),
    rivals: fit.rivals?.map(renewed),
    baselines: Object.fromEntries(named),
  };
}
