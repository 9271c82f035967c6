// Names for the unions that the generated contracts spell out in place.
import type { Failure, Observe, Report, Run, Segment } from "./contracts";

export type Operation = Segment["operations"][number];
export type Yield = NonNullable<Report["facts"]>;
export type Sense = Observe["senses"][number];
export type RunStatus = Run["status"];

export function isUnfinished(status: RunStatus): boolean {
  return status === "running" || status === "awaiting_confirmation";
}

/** An operation did not do what it was meant to. The message is a sentence for the user. */
export class StepError extends Error {
  constructor(
    readonly code: Failure["code"],
    message: string,
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
