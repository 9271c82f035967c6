// The fields that have been filled, which must still hold their values when the form is sent.
import type { Entry } from "../../common/contracts";
import { StepError } from "../../common/protocol";
import { capitalised, quoted } from "../../common/wording";
import { objection } from "../act/effects";
import { leaveEdited } from "../act/input";
import { nextTask } from "../changes";

export interface Filling {
  element: Element;
  entry: Entry;
  /** The field in words, such as: the “Email” field. */
  what: string;
  picks: boolean;
  /** In a list that takes several, what is chosen already stays so. */
  adds?: boolean;
  /** The caller gives the page its turn, and then reads the value back again. */
  isHurried?: boolean;
}

export interface Filled {
  /** What the field shows now. */
  shown: string;
  stillHolds: () => boolean;
}

let filled = new Map<Element, Filling & Filled>();
let last: Element | undefined;

export function noteFilled(filling: Filling, result: Filled): void {
  filled.set(filling.element, { ...filling, ...result });
  last = filling.element;
}

export function stillHolds(element: Element): boolean {
  return element.isConnected && !!filled.get(element)?.stillHolds();
}

export function lastFilled(): Element | undefined {
  return last;
}

/** After a click or a key, a page may rightly empty its fields. */
export function takeTyped(): string[] {
  const typed = Array.from(filled.values(), ({ entry }) => entry.text);
  filled = new Map();
  return typed;
}

export async function confirmFilled(leave = true): Promise<void> {
  if (!filled.size) return;
  if (leave) leaveEdited();
  await nextTask();
  for (const one of filled.values()) {
    if (one.element === last) throwIfObjected(one);
    if (!one.element.isConnected || one.stillHolds()) continue;
    filled.delete(one.element);
    throw refusal(one, `did not keep ${inWords(one.entry)}`);
  }
}

export function throwIfObjected(filling: Filling): void {
  const said = objection();
  if (said) throw refusal(filling, `made the page say ${quoted(said, 200)}`);
}

export function inWords({ text, is_private }: Entry): string {
  return is_private ? "the value" : quoted(text);
}

export function refusal({ what }: Filling, cause: string): StepError {
  return new StepError(
    "rejected",
    `${capitalised(what)} ${cause}${/[.!?]$/.test(cause) ? "" : "."}`,
  );
}
