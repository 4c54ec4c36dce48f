import { Duration, RemovalPolicy } from "aws-cdk-lib";
import { Role, ServicePrincipal } from "aws-cdk-lib/aws-iam";
import * as lambda from "aws-cdk-lib/aws-lambda";
import { SqsEventSource } from "aws-cdk-lib/aws-lambda-event-sources";
import { LogGroup, RetentionDays } from "aws-cdk-lib/aws-logs";
import type { IQueue } from "aws-cdk-lib/aws-sqs";
import { Construct } from "constructs";
import type { FunctionEnvironment } from "../functions/runtime/environment";
import { except } from "./exceptions";
import { statementsFor, type Permissions } from "./permissions";
import type { Storage } from "./storage";

export interface HandlerProps {
  readonly code: lambda.Code;
  readonly environment: FunctionEnvironment;
  readonly storage: Storage;
  readonly megabytes: number;
  readonly seconds: number;
  readonly may: Permissions;
  /** For the functions that feed each other's queues. */
  readonly loops?: boolean;
}

export function monthOfLogs(scope: Construct): LogGroup {
  return new LogGroup(scope, "Logs", {
    retention: RetentionDays.ONE_MONTH,
    removalPolicy: RemovalPolicy.DESTROY,
  });
}

/** The function whose entry point is `functions/<name>.ts`, with a role and a log group of its own. */
export class Handler extends Construct {
  readonly function: lambda.Function;

  constructor(scope: Construct, name: string, props: HandlerProps) {
    super(scope, name);

    const logGroup = monthOfLogs(this);
    const role = new Role(this, "Role", {
      assumedBy: new ServicePrincipal("lambda.amazonaws.com"),
    });
    logGroup.grantWrite(role);
    for (const statement of statementsFor(props.may, props.storage))
      role.addToPrincipalPolicy(statement);
    except(role, { IAM5: "Keys are hashes and run ids, so a folder is the narrowest resource." });

    this.function = new lambda.Function(this, "Function", {
      code: props.code,
      handler: `${name}.handler`,
      runtime: lambda.Runtime.NODEJS_26_X,
      architecture: lambda.Architecture.ARM_64,
      memorySize: props.megabytes,
      timeout: Duration.seconds(props.seconds),
      environment: props.environment,
      role,
      logGroup,
      // Lambda would take a run of more than about eight rounds for a runaway, and stop it. The
      // run's own limits bound the loop.
      recursiveLoop: props.loops ? lambda.RecursiveLoop.ALLOW : undefined,
    });
  }

  /** The cap is on the event source, since a new account has no concurrency to reserve. */
  consume(queue: IQueue, maxConcurrency: number): void {
    // One message an invocation: tasks in a batch would wait for each other.
    this.function.addEventSource(
      new SqsEventSource(queue, { batchSize: 1, maxConcurrency, reportBatchItemFailures: true }),
    );
  }
}
