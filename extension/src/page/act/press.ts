// Keys. The browser does nothing for a key that no keyboard sent, so what it would do is done here.
import type { PressKey } from "../../common/contracts";
import type { Consent, Effects } from "../../common/page-api";
import { closest, findAll, focused, isInSight } from "../dom";
import { confirmFilled, hasSearchedAsTyped, takeTyped } from "../fill/filled";
import { describe } from "../resolve";
import { captionText } from "../resolve/captions";
import * as kinds from "../resolve/kinds";
import { mainScroller } from "../scroll";
import {
  clickCommits,
  dialogAnswers,
  posts,
  requireConsent,
  SUBMITTER,
  soundsCommitting,
  unlessApproved,
} from "./consent";
import { type Gesture, Watch } from "./effects";
import { announce, focus, insert, noteEdit, strike } from "./input";
import { reach } from "./reach";
import { matchAt, surveyed } from "./survey";

const TABBABLE = `:is(a[href], button, input, select, textarea, summary, [tabindex], ${kinds.EDITOR}):not([tabindex^="-"], :disabled)`;
const SCREENS: Record<string, number> = {
  ArrowDown: 0.05,
  ArrowUp: -0.05,
  PageDown: 0.875,
  PageUp: -0.875,
  " ": 0.875,
  End: 1e6,
  Home: -1e6,
};
const CARET_MOVES: Record<string, [string, string]> = {
  ArrowLeft: ["backward", "character"],
  ArrowRight: ["forward", "character"],
  Home: ["backward", "lineboundary"],
  End: ["forward", "lineboundary"],
};

export async function press(
  index: number,
  { key, modifiers }: PressKey,
  consent: Consent,
  onLeaving?: Gesture["onLeaving"],
): Promise<Effects> {
  const match = matchAt(index);
  const { element, name } = match;
  const chord = [...modifiers, key.trim() || "Space"].join("+");
  const what = `${chord}${element === document.body ? "" : ` in ${describe(match)}`}`;
  const commits = keyCommits(element, name, key, modifiers, consent);
  const isSubmission = commits || (key === "Enter" && !!formOf(element));
  if (isSubmission) await confirmFilled(false);
  if (element !== document.body) reach(element, describe(match));
  if (commits) requireConsent(`press ${what}`, name, consent);

  if (element !== document.body) focus(element);
  const before = selectionIn(element);
  const watch = new Watch({
    element,
    what: `pressing ${what}`,
    isSubmission,
    roots: surveyed.roots,
    typed: takeTyped(),
    unapproved: unlessApproved(`press ${what}`, name, consent),
    answer: dialogAnswers(name, consent),
    onLeaving,
  });
  strike(element, key, () => byDefault(element, key, modifiers), modifiers);
  if (selectionIn(element) !== before)
    watch.note(focused() === element ? "The field changed" : "The cursor moved");
  if (key === "Enter" && hasSearchedAsTyped(element)) watch.note("It searches as you type");
  return watch.first();
}

function selectionIn(element: Element): string {
  const { value, selectionStart, selectionEnd } = element as HTMLInputElement;
  return JSON.stringify([
    focused() === element,
    !focused(),
    value,
    selectionStart,
    selectionEnd,
    `${getSelection()}`.length,
  ]);
}

function formOf(element: Element): HTMLFormElement | undefined {
  return (element instanceof HTMLInputElement && element.form) || undefined;
}

function defaultButton(form: HTMLFormElement): HTMLButtonElement | undefined {
  return findAll<HTMLButtonElement>(SUBMITTER, form.getRootNode() as ParentNode).find(
    (button) => button.form === form,
  );
}

/** Enter sends a message as often as it starts a search, and a shortcut can do anything. */
function keyCommits(
  element: Element,
  name: string,
  key: string,
  modifiers: string[],
  consent: Consent,
): boolean {
  const isTyping = element.matches(kinds.TYPED);
  if (/^(Tab|Escape|Arrow|Page|Home|End)/.test(key)) return false;
  if (!consent.isOwnSentence) return true;
  if (key === "Delete" || key === "Backspace") return !isTyping;
  if (modifiers.includes("Control") || modifiers.includes("Meta")) return /^(Enter|s)$/i.test(key);
  if (key !== "Enter" && key !== " ") return false;
  if (!isTyping) return !!closest(element, kinds.CONTROL) && clickCommits(element, name, consent);
  if (key === " " || modifiers.includes("Shift") || kinds.isSearchBox(element)) return false;
  const form = formOf(element);
  const button = form && defaultButton(form);
  return (
    !form?.hasAttribute("action") ||
    posts(form, button) ||
    (!!button && soundsCommitting(captionText(button) || button.value))
  );
}

function byDefault(element: Element, key: string, modifiers: string[]): void {
  const isTyping = element.matches(kinds.TYPED);
  const caretMove = CARET_MOVES[key];
  if (modifiers.some((held) => held !== "Shift")) {
    const command = { a: "selectAll", z: "undo", y: "redo", b: "bold", i: "italic" }[
      key.toLowerCase()
    ];
    if (command) document.execCommand(command);
  } else if (key === "Tab") tab(element, modifiers.length ? -1 : 1);
  else if (key === "Escape") closeTopLayer();
  else if (key === "Enter" && element.matches(`input:is(${kinds.FIELD})`))
    submitImplicitly(element);
  else if (key === "Enter" && isTyping)
    document.execCommand(
      element.matches("textarea") || modifiers.length ? "insertLineBreak" : "insertParagraph",
    );
  else if (
    (key === "Enter" || key === " ") &&
    element.matches("a[href], button, summary, input") &&
    !isTyping
  )
    (element as HTMLElement).click();
  else if (key.startsWith("Arrow") && element.matches("select, [type=range], [type=number]"))
    step(element, key);
  else if (isTyping && caretMove)
    getSelection()?.modify(modifiers.length ? "extend" : "move", ...caretMove);
  else if (isTyping && (key === "Backspace" || key === "Delete" || [...key].length === 1)) {
    if (key === "Delete") document.execCommand("forwardDelete");
    else insert(element, key === "Backspace" ? "" : key);
    noteEdit(element);
  } else if (!isTyping)
    mainScroller().scrollBy({ top: (SCREENS[key] ?? 0) * innerHeight, behavior: "instant" });
}

function tab(from: Element, direction: number): void {
  const rank = (element: HTMLElement) => (element.tabIndex > 0 ? element.tabIndex : 1e6);
  const order = findAll<HTMLElement>(TABBABLE, document.querySelector(":modal") ?? document)
    .filter((element) => element === from || (isInSight(element) && !closest(element, "[inert]")))
    .sort((one, other) => rank(one) - rank(other));
  focus(order.at((order.indexOf(from as HTMLElement) + direction) % order.length));
}

function closeTopLayer(): void {
  const layer = findAll<HTMLElement>(":popover-open, dialog:modal").at(-1);
  if (!(layer instanceof HTMLDialogElement)) layer?.hidePopover();
  else if (layer.dispatchEvent(new Event("cancel", { cancelable: true }))) layer.close();
}

function submitImplicitly(field: Element): void {
  focus(undefined);
  focus(field);
  const form = formOf(field);
  const button = form && defaultButton(form);
  if (button) button.click();
  else if (form?.querySelectorAll(`input:is(${kinds.TEXT_BOX})`).length === 1) form.requestSubmit();
}

function step(element: Element, key: string): void {
  const isUp = /Up|Right/.test(key);
  if (element instanceof HTMLSelectElement) {
    element.selectedIndex = Math.min(
      Math.max(element.selectedIndex + (isUp ? -1 : 1), 0),
      element.length - 1,
    );
  } else (element as HTMLInputElement).stepUp(isUp ? 1 : -1);
  announce(element, "input", "change");
}
