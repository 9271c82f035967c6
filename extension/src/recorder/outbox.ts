// Each gesture leaves for the worker at once, as it may be the last thing that this page does.
import type { Followed, Missed, Target } from "../common/contracts";
import { pin } from "../page/pin";
import { type Gesture, type Report, valuesIn } from "./draft";
import { concealed, type Print } from "./prints";

const RECENT_VALUES = 20;

export const outbox = {
  prints: [] as Print[],
  values: [] as string[],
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
  outbox.values.push(...valuesIn(gestures));
  outbox.post({ recorder: "report", gestures, prints });
}

/** A row is called by what the user has typed, if it says that, and so follows the new value. */
export function pinned(element: Element): Target {
  return pin(element, outbox.values.slice(-RECENT_VALUES).join(", "));
}

export function followed(by: Followed["by"]): void {
  send({ gesture: "followed", by });
}

export function missed(what: Missed["what"], name = ""): void {
  send({ gesture: "missed", what, name });
}
