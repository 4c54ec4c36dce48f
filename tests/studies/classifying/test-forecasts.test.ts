import type { TrainedModel } from "../../../shared/studies/classifying/fitting";
import { runInProcess } from "../../support/pipeline";
import { studyCase } from "../../support/study-cases";

test.each(["direction", "pca-threshold", "barrier-pairs"])(
  "%s: forecasts made ahead and in slices give the result of those made on demand",
  async (name) => {
    const setup = await studyCase(name);
    const sliced = await runInProcess(setup, { pace: { workers: 36, minTaskSeconds: 1e-9 } });
    const study = { ...setup.study, prepareTest: undefined };
    const onDemand = await runInProcess({ ...setup, study });
    expect((sliced.fits[0].best.fitted as TrainedModel).ahead!.length).toBeGreaterThan(1);
    expect(sliced.result).toEqual(onDemand.result);
  },
);
