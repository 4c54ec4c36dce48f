import type { APIGatewayProxyEvent } from "aws-lambda";
import { handle, type LambdaEvent } from "@hono/aws-lambda";
import { SignedUrls } from "../shared/adapters/aws/signed-urls";
import { TokenSecret } from "../shared/adapters/aws/token-secret";
import { createRouter } from "../shared/api/router";
import { cloud, s3 } from "./runtime/cloud";
import { readDeployedModules } from "./runtime/deployed-modules";
import { setting } from "./runtime/environment";
import { logged, logger } from "./runtime/logger";

const secret = new TokenSecret(setting("TOKEN_SECRET"));
const route = handle(
  createRouter({
    backend: cloud,
    token: () => secret.read(),
    modules: readDeployedModules().map(({ name, hash }) => ({ name, hash })),
    links: new SignedUrls(s3, setting("BUCKET")),
    onError: (error) => logger.error("A request failed", { error }),
  }),
);

export const handler = logged(async (event: APIGatewayProxyEvent) => {
  const { httpMethod: method, path } = event;
  logger.appendKeys({ runId: /^\/runs\/([0-9a-f]{12})/.exec(path)?.[1] });
  const response = await route(event as unknown as LambdaEvent);
  logger.info("Answered a request", { method, path, status: response.statusCode });
  return response;
});
