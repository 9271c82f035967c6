// Each gesture leaves for the worker at once, as it may be the last thing that this page does.
import type { Followed, Missed } from "../common/contracts";
import type { Gesture, Report } from "./draft";
import { concealed, type Print } from "./prints";

export const outbox = {
  prints: [] as Print[],
  post: (_report: Report): unknown => undefined,
};

let latest = 0;

/** No two gestures of a frame share a time, so their order is kept. */
export function now(): number {
  latest = Math.max(Date.now(), latest + 0.01);
  return latest;
}

export function send(gesture: Gesture, prints: Print[] = []): void {
  outbox.prints.push(...prints);
  const gestures = [concealed({ at: now(), ...gesture }, outbox.prints)];
  outbox.post({ recorder: "report", gestures, prints });
}

export function followed(by: Followed["by"]): void {
  send({ gesture: "followed", by });
}

export function missed(what: Missed["what"], name = ""): void {
  send({ gesture: "missed", what, name });
}
