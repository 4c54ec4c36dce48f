import { OpenAPIHono } from "@hono/zod-openapi";
import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { timingSafeEqual } from "node:crypto";
import { version } from "../../package.json";
import { DATA_LIMITS } from "../market/limits";
import { explain } from "../runs/schema-errors";
import { MAX_SPEC_BYTES, specJsonSchema } from "../runs/spec";
import { hashOf } from "../stages/codec";
import type { Api, Router } from "./api";
import { problem, statusOf } from "./problem";
import { contentRoutes } from "./routes/content";
import { datasetRoutes } from "./routes/datasets";
import { exampleRoutes } from "./routes/examples";
import { runRoutes } from "./routes/runs";
import { submissionRoutes } from "./routes/submissions";
import { webPage } from "./web-page";

/** The list of a data set's files, at the most that it may have. */
const MAX_LISTING_BYTES = 4_000_000;

function requireToken({ token }: Api): MiddlewareHandler {
  // Hashes have one length, so the comparison tells nothing of the token's either.
  const digest = (text: string): Buffer => Buffer.from(hashOf(text));
  return async (c, next) => {
    const given = /^Bearer (.+)$/i.exec(c.req.header("authorization") ?? "")?.[1];
    if (given && timingSafeEqual(digest(given), digest(await token()))) return next();
    const detail = "The token is missing or wrong. Send it as `Authorization: Bearer TOKEN`.";
    return problem(401, detail, { "www-authenticate": "Bearer" });
  };
}

function limitBody(maxSize: number): MiddlewareHandler {
  const onError = (): Response => problem(413, `The body is past the limit of ${maxSize} bytes.`);
  return bodyLimit({ maxSize, onError });
}

function openApiDocument(router: Router): object {
  router.openAPIRegistry.registerComponent("securitySchemes", "token", {
    type: "http",
    scheme: "bearer",
  });
  const document = router.getOpenAPI31Document({
    openapi: "3.1.0",
    info: { title: "evoquant", version },
    servers: [{ url: "." }],
    security: [{ token: [] }],
  });
  const schemas = { ...document.components?.schemas, Spec: specJsonSchema() };
  return { ...document, components: { ...document.components, schemas } };
}

/** The HTTP API, for API Gateway and `evoquant serve` alike. */
export function createRouter(api: Api): Router {
  const router = new OpenAPIHono({
    defaultHook: (parsed) => (parsed.success ? undefined : problem(400, explain(parsed.error))),
  });
  router.get("/", webPage);
  router.use(requireToken(api));
  router.use("/runs/*", limitBody(MAX_SPEC_BYTES));
  router.use("/datasets", limitBody(MAX_LISTING_BYTES));
  router.use("/content/*", limitBody(DATA_LIMITS.fileBytes));

  datasetRoutes(router, api);
  submissionRoutes(router, api);
  runRoutes(router, api);
  exampleRoutes(router, api);
  contentRoutes(router, api);
  router.get("/openapi.json", (c) => c.json(openApiDocument(router)));

  router.notFound(() => problem(404, "There is no such route. /openapi.json lists them."));
  router.onError((error) => {
    const status = statusOf(error);
    if (status === 415)
      return problem(status, "Send the body with content-type: application/json.");
    if (status !== undefined) return problem(status, error.message);
    (api.onError ?? console.error)(error);
    return problem(500, "The service failed. Its log has the cause.");
  });
  return router;
}
