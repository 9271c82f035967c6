// The fields that have been filled, which must still hold their values when the form is sent.
import type { Entry } from "../../common/contracts";
import type { Consent } from "../../common/page-api";
import { StepError } from "../../common/protocol";
import { soundsWrong } from "../../common/trouble";
import { capitalised, closing, quoted } from "../../common/wording";
import { lastSeen } from "../act/effects";
import { leaveEdited } from "../act/input";
import { EVERYTHING, nextTask, reacted } from "../changes";
import { findAll } from "../dom";

const SEARCHING_MS = 3_000;

export interface Filling {
  element: Element;
  entry: Entry;
  /** The field in words, such as: the “Email” field. */
  what: string;
  picks: boolean;
  consent?: Consent;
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

interface Noted extends Filling, Filled {
  /** Fills the field's new element, if the page has drawn it afresh. */
  again?: (element: Element) => Promise<unknown>;
}

let filled = new Map<Element, Noted>();
let last: Element | undefined;
let searched: Element | undefined;

export function noteFilled(one: Noted): void {
  filled.set(one.element, one);
  last = one.element;
}

/** Called before a search box is typed in, as many need no Enter. */
export function watchSearch(box: Element): void {
  const observer = new MutationObserver((records) => {
    if (records.some(({ target }) => target !== box)) searched = box;
  });
  searched = undefined;
  observer.observe(document, EVERYTHING);
  setTimeout(() => observer.disconnect(), SEARCHING_MS);
}

export function hasSearchedAsTyped(box: Element): boolean {
  return searched === box && !(box as HTMLInputElement).form?.hasAttribute("action");
}

export function stillHolds(element: Element): boolean {
  return element.isConnected && !!filled.get(element)?.stillHolds();
}

export function lastFilled(): Element | undefined {
  return last;
}

/** After a click or a key the page may rightly empty its fields, and after a run the user may. */
export function takeTyped(): string[] {
  const typed = Array.from(filled.values(), ({ entry }) => entry.text);
  filled = new Map();
  return typed;
}

export async function confirmFilled(leave = true): Promise<void> {
  if (!filled.size) return;
  if (leave) leaveEdited();
  await nextTask();
  await reacted();
  for (const one of [...filled.values()]) {
    if (one.element === last) throwIfObjected(one);
    if (one.element.isConnected && one.stillHolds()) continue;
    filled.delete(one.element);
    if (one.element.isConnected) throw refusal(one, `did not keep ${inWords(one.entry)}`);
    const successor = successorOf(one.element);
    if (successor && !successor.value) await one.again?.(successor);
  }
}

function successorOf(gone: Element): HTMLInputElement | undefined {
  const attribute = ["id", "name"].find((name) => gone.getAttribute(name));
  const twins = attribute
    ? findAll<HTMLInputElement>(
        `${gone.localName}[${attribute}="${CSS.escape(gone.getAttribute(attribute) ?? "")}"]`,
      )
    : [];
  return twins.length === 1 ? twins[0] : undefined;
}

export function throwIfObjected(filling: Filling): void {
  const { alert, refusal: stopped } = lastSeen() ?? {};
  if (stopped) throw StepError.of(stopped);
  if (alert && soundsWrong(alert))
    throw refusal(filling, `made the page say ${quoted(alert, 200)}`);
}

export function inWords({ text, is_private }: Entry): string {
  return is_private ? "the value" : quoted(text);
}

export function refusal({ what }: Filling, cause: string): StepError {
  return new StepError("rejected", closing(`${capitalised(what)} ${cause}`));
}
