// The keyboard. A key that types is never reported: only the value that it leads to is.
import type { Pressed } from "../common/contracts";
import { closest, elementAt, focused } from "../page/dom";
import * as kinds from "../page/resolve/kinds";
import { fieldAt } from "./fields";
import {
  expectChange,
  flush,
  highlighted,
  inHand,
  inPopup,
  noteTyping,
  sweep,
  take,
  touch,
} from "./hand";
import { missed, pinned, send } from "./outbox";
import { nextGesture } from "./pointer";

const MODIFIERS = ["Control", "Alt", "Shift", "Meta"] as const;
const EDITS = /^(.|Backspace|Delete|Dead|Process|Unidentified)$/u;
const IN_A_BOX = /^(Enter|Escape|ArrowDown|ArrowUp)$/;
const ON_A_CONTROL = /^(Enter|Escape| |Delete|Backspace|F2|Arrow\w+|Home|End)$/;

export function onKeyDown(event: KeyboardEvent): void {
  // The browser's autofill sends key events that have no key.
  const { key = "Unidentified" } = event;
  if (MODIFIERS.some((name) => name === key) || event.isComposing) return;
  const caret = focused() ?? (document.body?.isContentEditable ? document.body : undefined);
  const modifiers = MODIFIERS.filter((name) => event.getModifierState(name));
  const isChord = (event.ctrlKey || event.metaKey) && !event.altKey;
  const isBox = !!caret?.matches(kinds.TYPED);
  const isSaving = isChord && key.toLowerCase() === "s";
  if (isBox && caret && EDITS.test(key) && !isSaving) {
    onEdit(caret);
    return;
  }
  nextGesture();
  if (key === "Enter") sweep(caret);
  const on = caret && touch(caret);
  const touched = on?.place === "beside" ? undefined : on;
  const option = touched && caret && /Enter|Tab/.test(key) ? highlighted(caret) : undefined;
  const report = (target: Pressed["target"]) =>
    send({ gesture: "pressed", key, modifiers, target, touch: option ?? touched });
  if (touched) {
    if (option || IN_A_BOX.test(key) || (!isBox && key === " ") || isSaving)
      report(touched.field.target);
    if (key !== "Tab" || option) expectChange(!!option || touched.place === "option");
    if (key === "Enter" && touched.field.kind === "lines") setTimeout(flush);
  } else if (key === "Escape" || (isChord && key.length === 1)) report(undefined);
  else if (caret && ON_A_CONTROL.test(key)) {
    const scrolls = /Arrow|Home|End/.test(key) && !closest(caret, "[role]:not([role=main])");
    if (!scrolls && !event.altKey) report(pinned(caret));
  } else if (key.length === 1 && key !== " " && !event.altKey) missed("keys");
}

/** An arrow has by now moved the choice to another radio button. */
export function onKeyUp({ key }: KeyboardEvent): void {
  const caret = focused();
  if (caret?.matches(kinds.RADIO) && key?.startsWith("Arrow") && touch(caret)) expectChange(true);
}

function onEdit(box: Element, isChoice = false): void {
  if (box !== inHand()?.element) {
    // What is typed in a popup only narrows its list, or turns its calendar.
    if (inPopup(box)) return;
    take(fieldAt(box)?.[0]);
  }
  if (inHand()?.element.matches(kinds.TYPED)) noteTyping(isChoice);
}

export function onInput(event: Event): void {
  const [source] = event.composedPath();
  const isHost = source instanceof Element && !source.matches(`${kinds.TYPED}, input, select`);
  const element = isHost ? focused() : source;
  if (!(element instanceof Element) || element.matches(kinds.CHECKABLE)) return;
  if (element instanceof HTMLInputElement && element.type === "file") {
    upload(element, element.files);
  } else if (element.matches(kinds.TYPED)) {
    const isNewLine = /insert(Paragraph|LineBreak)/.test((event as InputEvent).inputType);
    const isUsers = element.matches(":autofill") || navigator.userActivation.isActive;
    if (isUsers && !isNewLine) onEdit(element, event.type === "input");
  } else if (event.type === "input" && !inPopup(element)) {
    take(fieldAt(element)?.[0]);
    expectChange(true);
    flush();
  }
}

export function onFocus(): void {
  const caret = focused();
  // Only a box that the page hands the cursor to, as a calendar's button does.
  if (caret?.matches(kinds.TEXT_BOX) && !inHand()) take(fieldAt(caret)?.[0]);
}

export function onDrop({ dataTransfer, clientX, clientY }: DragEvent): void {
  const zone = elementAt(clientX, clientY);
  if (zone && !zone.matches(kinds.FILE_FIELD)) upload(zone, dataTransfer?.files);
}

function upload(element: Element, files: FileList | null | undefined): void {
  if (!files?.length) return;
  flush();
  const names = Array.from(files, ({ name }) => name);
  send({ gesture: "uploaded", target: pinned(element), names });
}
