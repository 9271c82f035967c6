// The events that a real mouse and keyboard would send, in the order that they would.
import type { ClickOn } from "../../common/contracts";
import { noteGesture } from "../changes";
import { closest, elementAt, focused, holds, outwards } from "../dom";

const FOCUSABLE =
  "a[href], button, input, select, textarea, summary, [tabindex], [contenteditable]";
const KEY_CODES: Record<string, number> = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Escape: 27,
  " ": 32,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Delete: 46,
};
const BUBBLES = { bubbles: true, cancelable: true, composed: true, view: window };

let hovered: Element | undefined;
/** A field that has been typed in, and has not yet told the page that its value changed. */
let edited: Element | undefined;

export function announce(element: Element, ...types: string[]): void {
  noteGesture();
  for (const type of types)
    element.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
}

/** False if the page prevented it. */
export function mouse(element: Element, type: string, init: PointerEventInit = {}): boolean {
  const { left, top, width, height } = element.getBoundingClientRect();
  const [clientX, clientY] = [left + width / 2, top + height / 2];
  const pointer = { pointerId: 1, pointerType: "mouse", isPrimary: true, width: 1, height: 1 };
  const bubbles = !/enter|leave/.test(type);
  const details = {
    ...BUBBLES,
    ...pointer,
    clientX,
    clientY,
    screenX: clientX,
    screenY: clientY,
    bubbles,
    ...init,
  };
  return element.dispatchEvent(
    new (type.startsWith("mouse") ? MouseEvent : PointerEvent)(type, details),
  );
}

/** Handlers often sit on an inner part, which is where a real pointer would land. */
export function innermostAt(element: Element): Element {
  const { left, top, width, height } = element.getBoundingClientRect();
  const hit = elementAt(left + width / 2, top + height / 2);
  const own = hit && closest(hit, "a, button, input, select, label, [role=button]");
  return hit && holds(element, hit) && (!own || holds(own, element)) ? hit : element;
}

export function moveTo(element: Element): void {
  const [left, entered] = [[...outwards(hovered ?? null)], [...outwards(element)]];
  for (const device of ["pointer", "mouse"]) {
    if (hovered && hovered !== element) mouse(hovered, `${device}out`, { relatedTarget: element });
    for (const at of left)
      if (!entered.includes(at)) mouse(at, `${device}leave`, { relatedTarget: element });
    mouse(element, `${device}over`, { relatedTarget: hovered });
    for (const at of entered.toReversed())
      if (!left.includes(at) || at === element) mouse(at, `${device}enter`);
    mouse(element, `${device}move`);
  }
  hovered = element;
}

/** `refocus` wraps the move of the focus, whose effects are not the click's own. */
export function pressAndRelease(
  element: Element,
  manner: ClickOn["manner"] = "single",
  refocus = (move: () => void) => move(),
): void {
  noteGesture();
  const button = manner === "right" ? 2 : 0;
  for (const detail of manner === "double" ? [1, 2] : [1]) {
    const down = { button, buttons: button || 1, detail, pressure: 0.5 };
    const isPlain = mouse(element, "pointerdown", down);
    if (!isPlain || mouse(element, "mousedown", down))
      refocus(() => focus(closest(element, FOCUSABLE)));
    mouse(element, "pointerup", { button, detail });
    if (isPlain) mouse(element, "mouseup", { button, detail });
    mouse(element, button ? "contextmenu" : "click", { button, detail });
  }
  if (manner === "double") mouse(element, "dblclick", { detail: 2 });
}

export function tap(element: Element): void {
  const part = innermostAt(element);
  moveTo(part);
  pressAndRelease(part);
}

/** A page behind the popup, or in a background tab, gets no focus events from the browser. */
export function focus(element: Element | undefined): void {
  const before = focused();
  if (before === element) return;
  if (edited) noteGesture();
  let [hasChanged, wasTold] = [false, false];
  const over = new AbortController();
  const until = { signal: over.signal };
  before?.addEventListener(
    "change",
    () => {
      hasChanged = true;
    },
    until,
  );
  for (const one of [before, element])
    for (const type of ["focus", "blur"])
      one?.addEventListener(
        type,
        () => {
          wasTold = true;
        },
        until,
      );
  if (element) (element as HTMLElement).focus({ preventScroll: true });
  else (before as HTMLElement | undefined)?.blur();
  over.abort();
  if (edited && focused() !== edited) {
    if (!hasChanged && edited === before) announce(edited, "change");
    edited = undefined;
  }
  if (wasTold || focused() === before) return;
  const tell = (at: Element | undefined, type: string, bubbles: boolean, relatedTarget?: Element) =>
    at?.dispatchEvent(new FocusEvent(type, { bubbles, composed: true, relatedTarget }));
  tell(before, "blur", false, element);
  tell(before, "focusout", true, element);
  tell(element, "focus", false, before);
  tell(element, "focusin", true, before);
}

export function noteEdit(element: Element): void {
  edited = element;
}

/** Leaves the field that was last typed in, which is when many pages check or save it. */
export function leaveEdited(): void {
  if (edited && edited === focused()) focus(undefined);
}

/** Sends a key's events. `byDefault` does what the browser would, unless the page prevents it. */
export function strike(
  element: Element,
  key: string,
  byDefault?: () => void,
  modifiers: string[] = [],
): void {
  noteGesture();
  const isCharacter = [...key].length === 1;
  const keyCode = KEY_CODES[key] ?? (isCharacter ? key.toUpperCase().charCodeAt(0) : 0);
  const code = /^[a-z]$/i.test(key)
    ? `Key${key.toUpperCase()}`
    : /^\d$/.test(key)
      ? `Digit${key}`
      : key.replace(" ", "Space");
  const held = (name: string) => modifiers.includes(name);
  const init = {
    ...BUBBLES,
    key,
    code,
    keyCode,
    which: keyCode,
    ctrlKey: held("Control"),
    altKey: held("Alt"),
    shiftKey: held("Shift"),
    metaKey: held("Meta"),
  };
  const send = (type: string, more = {}) =>
    element.dispatchEvent(new KeyboardEvent(type, { ...init, ...more }));
  const charCode = key === "Enter" ? 13 : key.charCodeAt(0);
  const types = (isCharacter || key === "Enter") && !held("Control") && !held("Meta");
  if (
    send("keydown") &&
    (!types || send("keypress", { charCode, keyCode: charCode, which: charCode }))
  )
    byDefault?.();
  send("keyup");
}

/** Replaces the selection as typing does, so that the page gets a trusted `input` event. */
export function insert(element: Element, text: string): void {
  const inputType = text ? "insertText" : "deleteContentBackward";
  if (
    !element.dispatchEvent(
      new InputEvent("beforeinput", { ...BUBBLES, inputType, data: text || null }),
    )
  )
    return;
  document.execCommand(text ? "insertText" : "delete", false, text);
}
