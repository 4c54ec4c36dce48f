import { Stack } from "aws-cdk-lib";
import { Repository } from "aws-cdk-lib/aws-ecr";
import { Platform } from "aws-cdk-lib/aws-ecr-assets";
import { ContainerImage } from "aws-cdk-lib/aws-ecs";
import { Rule } from "aws-cdk-lib/aws-events";
import { LambdaFunction } from "aws-cdk-lib/aws-events-targets";
import { PolicyStatement, Role, ServicePrincipal } from "aws-cdk-lib/aws-iam";
import { Construct } from "constructs";
import type { FunctionEnvironment } from "../functions/runtime/environment";
import { except } from "./exceptions";
import type { Plumbing } from "./functions";
import { monthOfLogs, type Handler } from "./handler";
import { JobFleet } from "./job-fleet";
import { JobNetwork } from "./job-network";
import { jobMachines, type Deployment } from "./options";
import { statementsFor } from "./permissions";
import { DEVICES } from "../shared/stages/hardware";

const ECR_ADDRESS = /^(\d{12})\.dkr\.ecr\.([\w-]+)\.[\w.]+\/([^:@]+)[:@]?(.*)$/;

function imageOf(scope: Construct, { jobImage, jobFolder }: Deployment): ContainerImage {
  if (!jobImage) return ContainerImage.fromAsset(jobFolder, { platform: Platform.LINUX_AMD64 });
  const [, account, region, repositoryName, version] = ECR_ADDRESS.exec(jobImage) ?? [];
  if (!account) return ContainerImage.fromRegistry(jobImage);
  // Named as a repository, it comes with the right to pull from it.
  const repositoryArn = `arn:${Stack.of(scope).partition}:ecr:${region}:${account}:repository/${repositoryName}`;
  const attributes = { repositoryArn, repositoryName };
  const repository = Repository.fromRepositoryAttributes(scope, "Repository", attributes);
  return ContainerImage.fromEcrRepository(repository, version || undefined);
}

/** AWS Batch: a fleet for each device that the deployment has machines for. */
export class Jobs extends Construct {
  private readonly fleets: JobFleet[];

  constructor(
    scope: Construct,
    deployment: Deployment,
    { storage, wakes }: Plumbing,
    environment: FunctionEnvironment,
  ) {
    super(scope, "Jobs");
    const jobRole = new Role(this, "Role", {
      assumedBy: new ServicePrincipal("ecs-tasks.amazonaws.com"),
    });
    const statements = statementsFor(
      {
        records: ["GetItem", "PutItem", "UpdateItem"],
        reads: ["content", "runs", "work"],
        writes: ["content", "work"],
        sendsTo: [wakes.queue],
      },
      storage,
    );
    for (const statement of statements) jobRole.addToPrincipalPolicy(statement);

    const shared = {
      jobRole,
      // Unlike Lambda, Batch does not tell a container its region.
      environment: { ...environment, AWS_REGION: Stack.of(this).region },
      network: new JobNetwork(this),
      image: imageOf(this, deployment),
      logGroup: monthOfLogs(this),
    };
    const machines = jobMachines(deployment);
    this.fleets = DEVICES.filter((device) => machines[device] > 0).map(
      (device) => new JobFleet(this, { ...shared, device, shares: machines[device] }),
    );
    except(this, {
      IAM4: "A machine joins its cluster through the policy that AWS keeps for container hosts.",
      IAM5: "Keys are hashes and run ids, and ECR's token has no resource.",
    });
  }

  /** Lets a function submit jobs and stop them, and if it `watches`, ask how they stand. */
  admit({ function: submitter }: Handler, { watches }: { watches: boolean }): void {
    const allow = (action: string, resources: string[]): void =>
      submitter.addToRolePolicy(new PolicyStatement({ actions: [`batch:${action}`], resources }));
    const targets = this.fleets.map(({ node, queue, definition }) => {
      allow("SubmitJob", [queue.jobQueueArn, definition.jobDefinitionArn]);
      return [node.id, { queue: queue.jobQueueArn, definition: definition.jobDefinitionArn }];
    });
    submitter.addEnvironment(
      "JOB_TARGETS",
      Stack.of(this).toJsonString(Object.fromEntries(targets)),
    );
    allow("TerminateJob", [Stack.of(this).formatArn({ service: "batch", resource: "job/*" })]);
    // IAM knows no resource for this action.
    if (watches) allow("DescribeJobs", ["*"]);
  }

  onEnd(listener: Handler): void {
    const jobQueue = this.fleets.map(({ queue }) => queue.jobQueueArn);
    new Rule(this, "Ended", {
      eventPattern: {
        source: ["aws.batch"],
        detailType: ["Batch Job State Change"],
        detail: { jobQueue, status: ["SUCCEEDED", "FAILED"] },
      },
      targets: [new LambdaFunction(listener.function)],
    });
  }
}
