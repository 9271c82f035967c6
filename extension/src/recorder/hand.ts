// The field in hand. Its value is reported only when the user moves on, never key by key.
import type { Touch } from "../common/contracts";
import { closest, findAll, holds, isInSight, isShown, outwards, referredTo } from "../page/dom";
import type { FormField } from "../page/resolve/fields";
import * as kinds from "../page/resolve/kinds";
import { visibleText } from "../page/text";
import { fieldAt, type Known, know } from "./fields";
import { now, send } from "./outbox";
import { type Reading, read } from "./reading";
import { notePassword } from "./secrets";

const CALENDAR =
  "[class*=calendar i], [class*=picker i]:not([class*=color i]), [class*=pika i], [role=grid]";
const HIGHLIGHTED = "[class*=highlight i], [class*=focus i], [class*=active i]";
// Masks and editors put the value right a moment after the key.
const CATCHING_UP_MS = [0, 80];

interface Hand {
  field: Known;
  reported: string;
  /** The lines that it showed while it was closed. */
  face: string[];
  /** What the latest gesture may have changed. Typing is read at once, before the page clears it. */
  due?: { at: number; typed?: Reading; isChoice?: boolean };
}

let hand: Hand | undefined;
const reported = new WeakSet<Element>();

export function inHand(): Known | undefined {
  return hand?.field;
}

const summary = ({ value, prints }: Reading) => JSON.stringify([value, prints]);

export function take(field: FormField | undefined): void {
  if (field && field.element === hand?.field.element) return;
  flush();
  const one = field && know(field);
  const face = one?.facts.kind === "list" ? visibleText(one.element).split("\n") : [];
  hand = one && { field: one, face, reported: summary(read(one, false)) };
}

/** Without `isChoice`, the value is reported only if it has changed. */
export function expectChange(isChoice = false): void {
  if (hand) hand.due = { at: now(), isChoice };
}

export function noteTyping(isChoice = false): void {
  const held = hand;
  if (!held) return;
  if (held.due && !held.due.typed) flush();
  const due = {
    at: now(),
    typed: read(held.field, true),
    isChoice: isChoice || held.due?.isChoice,
  };
  held.due = due;
  for (const delay of CATCHING_UP_MS) {
    setTimeout(() => {
      if (held.due === due && isShown(held.field.element)) due.typed = read(held.field, true);
    }, delay);
  }
}

/** With `isNext`, the user's next gesture is at hand, and the page has not yet reacted to it. */
export function flush(isNext = false): void {
  if (!hand?.due) return;
  const { field, due } = hand;
  hand.due = undefined;
  const isFresh = isNext && Date.now() - due.at < Math.max(...CATCHING_UP_MS);
  const reading =
    due.typed && !(isFresh && isShown(field.element)) ? due.typed : read(field, !!due.typed);
  const { prints, ...held } = reading;
  if (summary(reading) === hand.reported && !due.isChoice) return;
  hand.reported = summary(reading);
  reported.add(field.element);
  send(
    { gesture: "changed", at: due.at, field: field.facts, is_typed: !!due.typed, ...held },
    prints,
  );
}

/** The browser, or a password manager, can fill a box before recording begins, or with no key. */
export function sweep(near: Element | undefined): void {
  const form = closest(near ?? null, "form");
  for (const box of findAll<HTMLInputElement>("input:is(:autofill, [type=password])")) {
    notePassword(box);
    const isSent = !!near && closest(box, "form") === form && isShown(box);
    if (!isSent || !box.value || reported.has(box)) continue;
    take({ element: box });
    noteTyping(true);
    flush();
  }
}

/** Where an element lies in what may be the popup of the field in hand. */
export function inPopup(element: Element): Touch | undefined {
  if (!hand || !/text|list/.test(hand.field.facts.kind)) return undefined;
  const { facts: field, element: own } = hand.field;
  const option = closest(element, kinds.OPTION);
  if (option && !option.matches("[role=menuitem][aria-haspopup], [role=treeitem][aria-expanded]"))
    return optionTouch(option);
  if (holds(own, element)) {
    // A list with no roles may be drawn inside its own field.
    const text = field.kind === "list" && element !== own ? visibleText(element) : "";
    const isNew = text && !text.includes("\n") && !hand.face.some((line) => line.includes(text));
    return isNew ? optionTouch(element) : undefined;
  }
  const apart = [...outwards(element)].filter((at) => !holds(at, own));
  const floats = (at: Element) =>
    /absolute|fixed/.test(getComputedStyle(at).position) && at.clientHeight > 0;
  const popup = apart.findLastIndex(floats);
  if (popup < 0) return undefined;
  const isCalendar = apart.slice(0, popup + 1).some((at) => at.matches(CALENDAR));
  if (isCalendar && (apart[popup]?.clientHeight ?? 0) > 100) return { field, place: "calendar" };
  const isFilter = field.kind === "list" && !!closest(own, "[aria-expanded=true]");
  if (closest(element, kinds.FIELD) && !isFilter) return undefined;
  const row = apart.slice(0, popup).find((at) => at.matches("li, a, button")) ?? element;
  return { field, place: "floating", text: visibleText(row).slice(0, 200) };
}

function optionTouch(option: Element): Touch | undefined {
  return (
    hand && {
      field: hand.field.facts,
      place: "option",
      text: (visibleText(option) || (option.ariaLabel ?? "")).slice(0, 200),
      takes_several: !!closest(option, "[aria-multiselectable=true]"),
    }
  );
}

/** The option that Enter would choose. */
export function highlighted(caret: Element): Touch | undefined {
  const [stated] = referredTo(caret, "aria-activedescendant");
  const isOpen = !!hand && !!closest(hand.field.element, "[aria-expanded=true]");
  const option = stated ?? (isOpen && findAll(`[role=option]:is(${HIGHLIGHTED})`).find(isInSight));
  return option && (isOpen || isInSight(option)) ? optionTouch(option) : undefined;
}

/** Takes in hand whatever field a gesture on this element is meant for. */
export function touch(element: Element): Touch | undefined {
  const popup = inPopup(element);
  const found = popup && popup.place !== "floating" ? undefined : fieldAt(element);
  // A widget's arrow can float too.
  if (popup && !(found && !popup.text && found[0].element === hand?.field.element)) return popup;
  take(found?.[0]);
  if (!hand || !found) return undefined;
  const isOwnOption = closest(element, "[role=option]") && inPopup(element);
  return isOwnOption || { field: hand.field.facts, place: found[1] ? "face" : "beside" };
}
