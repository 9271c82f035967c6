// Names for the unions that the generated contracts spell out in place.
import type { Failure, Observe, Report, Run, Segment, Target } from "./contracts";

export type Operation = Segment["operations"][number];
export type Yield = NonNullable<Report["facts"]>;
export type Sense = Observe["senses"][number];
export type Role = NonNullable<Target["role"]>;
export type RunStatus = Run["status"];

export function isUnfinished(status: RunStatus): boolean {
  return status === "running" || status === "awaiting_confirmation";
}

/** An operation did not do what it was meant to. The message is a sentence for the user. */
export class StepError extends Error {
  constructor(
    readonly code: Failure["code"],
    message: string,
    readonly details: Pick<Failure, "element" | "is_private"> = {},
  ) {
    super(message);
  }

  static of({ code, message, ...details }: Failure): StepError {
    return new StepError(code, message, details);
  }

  get failure(): Failure {
    return { code: this.code, message: this.message, ...this.details };
  }
}

export function hasCode(error: unknown, ...codes: Failure["code"][]): error is StepError {
  return error instanceof StepError && codes.includes(error.code);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
