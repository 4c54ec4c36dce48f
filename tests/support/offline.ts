// Several dependencies call out by default. No test may.
import { CLIENT_ENVIRONMENT } from "../../localstack/places";

Object.assign(process.env, CLIENT_ENVIRONMENT, { ORT_DISABLE_TELEMETRY: "1" });
