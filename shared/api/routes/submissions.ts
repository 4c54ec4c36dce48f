import * as z from "zod";
import { findDeployed } from "../../adapters/engines/modules";
import { InputError } from "../../numerics/input-error";
import { sumOf } from "../../numerics/sum";
import { ConflictError, TooLargeError } from "../../runs/errors";
import { estimateRun, estimateSchema } from "../../runs/estimate";
import { contentStore } from "../../runs/backend";
import { publicView, runSchema } from "../../runs/record";
import type { RunRequest } from "../../runs/request";
import { studyNameOf } from "../../runs/spec";
import { prepareExtension, prepareRequest, startRun } from "../../runs/submit";
import { createContext, type Engines } from "../../stages/context";
import { driveStage } from "../../stages/drive";
import { memoryStore } from "../../stages/memory-store";
import { runTask } from "../../stages/task";
import { modelFolderOf } from "../../studies/sentiment/settings";
import type { Api, Router } from "../api";
import { idempotencyHeader, json, jsonBody, problems, runParams } from "./schemas";

/** An estimate reads the data within the request, which API Gateway ends after 29 seconds. */
const ESTIMATED_BYTES = 32 * 2 ** 20;

const specBody = jsonBody(
  "A spec that names its data by hash, and a module by its deployed name",
  z.unknown().meta({ id: "Spec" }),
);

const codeHeaders = z.object({
  "evoquant-engine": z.string().max(64).optional().describe("Refuse unless this is the engine"),
  "evoquant-module": z
    .string()
    .max(64)
    .optional()
    .describe("Refuse unless the module has this hash"),
});

function requestOf(
  api: Api,
  spec: unknown,
  code: z.output<typeof codeHeaders>,
): Promise<RunRequest> {
  const { "evoquant-engine": engine, "evoquant-module": moduleHash } = code;
  if (engine !== undefined && engine !== api.backend.engine) {
    throw new ConflictError(
      `The service runs engine ${api.backend.engine} and this client has ${engine}, so results ` +
        "could differ. Deploy again from this version of evoquant.",
    );
  }
  if (modelFolderOf(spec) !== undefined) {
    throw new InputError(
      'sentiment.model: a service takes only a name on the Hugging Face hub, such as "owner/model".',
    );
  }
  const study = studyNameOf(spec);
  const module =
    moduleHash === undefined
      ? api.modules.find(({ name }) => name === study)
      : findDeployed(api.modules, { name: study, hash: moduleHash });
  return prepareRequest(api.backend, { spec, module });
}

function startRoutes(router: Router, api: Api): void {
  const { backend, view = publicView } = api;
  const responses = { ...problems, 202: json("The run", runSchema) };
  router.openapi(
    {
      method: "post",
      path: "/runs",
      summary: "Checks a spec and starts its run",
      request: { headers: idempotencyHeader.extend(codeHeaders.shape), body: specBody },
      responses,
    },
    async (c) => {
      const headers = c.req.valid("header");
      const request = await requestOf(api, c.req.valid("json"), headers);
      return c.json(view(await startRun(backend, request, headers["idempotency-key"])), 202);
    },
  );
  const extension = jsonBody("How many to add", z.strictObject({ generations: z.int().min(1) }));
  router.openapi(
    {
      method: "post",
      path: "/runs/{id}/extend",
      summary: "Starts a run that adds generations to a finished one",
      request: { params: runParams, headers: idempotencyHeader, body: extension },
      responses,
    },
    async (c) => {
      const { generations } = c.req.valid("json");
      const request = await prepareExtension(backend, c.req.valid("param").id, generations);
      const key = c.req.valid("header")["idempotency-key"];
      return c.json(view(await startRun(backend, request, key)), 202);
    },
  );
}

export function submissionRoutes(router: Router, api: Api): void {
  startRoutes(router, api);
  router.openapi(
    {
      method: "post",
      path: "/runs/estimate",
      summary: "What a spec would take, without running it",
      request: { headers: codeHeaders, body: specBody },
      responses: { ...problems, 200: json("The estimate", estimateSchema) },
    },
    async (c) => {
      const { blobs, policy } = api.backend;
      const request = await requestOf(api, c.req.valid("json"), c.req.valid("header"));
      const { prices, others } = request.plan.dataset;
      const bytes = sumOf([...prices, ...Object.values(others)], (file) => file.bytes);
      if (bytes > ESTIMATED_BYTES) {
        throw new TooLargeError(
          `The service estimates from at most ${ESTIMATED_BYTES} bytes of data. A local ` +
            "`evoquant run --dry-run` has no such limit.",
        );
      }
      const stored = contentStore(blobs);
      const context = createContext(
        memoryStore((hash) => stored.get(hash)),
        {} as Engines,
      );
      const pace = { ...policy.pace, evaluationsLeft: Infinity };
      const stage = estimateRun(request, policy);
      return c.json(await driveStage(stage, pace, (task) => runTask(task, context)), 200);
    },
  );
}
