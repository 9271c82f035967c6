// A press is reported as it begins, since a widget may be gone by its end. News of it may follow.
import type { Clicked, Touch } from "../common/contracts";
import { EVERYTHING } from "../page/changes";
import { closest, elementAt, focused, holds, isShown, outwards } from "../page/dom";
import { captionText } from "../page/resolve/captions";
import * as kinds from "../page/resolve/kinds";
import { expectChange, flush, inHand, inPopup, noteTyping, sweep, touch } from "./hand";
import { followed, missed, pinned, send } from "./outbox";
import { secretIn } from "./secrets";
import { watchToggle } from "./toggles";

const STEADY_PX = 12;
const REACTION_MS = 500;
const INVITING = `label, [onclick], [ondblclick], [tabindex="0"]`;

interface Press {
  element: Element;
  name: string;
  x: number;
  y: number;
  looks: Clicked["looks"];
  touch: Touch | undefined;
}

let press: Press | undefined;
let lastPressed: Element | null = null;
const reactions = new MutationObserver((records) => {
  const drawn = records.flatMap(({ type, target, addedNodes }) =>
    type === "childList" ? Array.from(addedNodes) : [target],
  );
  const boxes = drawn.map((node) => (node instanceof Element ? node : node.parentElement));
  if (!boxes.some((box) => box && isShown(box))) return;
  reactions.disconnect();
  followed("reaction");
});

/** What the page does from now on is no longer an answer to the last click. */
export function nextGesture(): void {
  reactions.disconnect();
  flush(true);
}

export function onPointerDown(event: PointerEvent): void {
  // Only the event knows the slot that text is drawn in, and only the point enters a closed root.
  const [source] = event.composedPath();
  const element =
    source instanceof HTMLSlotElement ? source : elementAt(event.clientX, event.clientY);
  press = undefined;
  nextGesture();
  if (!element || event.button > 2 || isOnScrollbar(event, element)) return;
  if (element.matches("canvas") && !closest(element, kinds.CONTROL)) missed("canvas");
  else if (isKeypad(element)) noteTyping();
  else begin(event, element);
}

function begin(event: PointerEvent, element: Element): void {
  const { clientX: x, clientY: y, button } = event;
  const control = closest(element, kinds.CONTROL);
  sweep(closest(element, kinds.BUTTON));
  const touched = touch(element);
  const part = control ?? invitingAround(element);
  const looks = control ? "control" : part ? "inviting" : "plain";
  const isAside = button === 1 || event.ctrlKey || event.metaKey || event.shiftKey;
  const link = closest(element, "a[href]");
  // A right click on a link or a field is for the browser's own menu.
  const isBrowsers = (link && (isAside || button === 2)) || button === 1;
  if (button === 2 && touched?.place === "face") return;
  const opener = control && !touched ? openerOf(control) : undefined;
  const target = touched?.place === "face" ? touched.field.target : pinned(part ?? element);
  send({
    gesture: "clicked",
    target,
    button: isBrowsers ? "new_tab" : button === 2 ? "right" : "main",
    looks: button === 2 ? "inviting" : looks,
    touch: touched,
    opener: opener && pinned(opener),
  });
  if (touched) expectChange(touched.place === "option" || touched.place === "floating");
  press = { element, name: captionText(part ?? element), x, y, looks, touch: touched };
  lastPressed = element;
}

export function onPointerUp({ clientX: x, clientY: y }: PointerEvent): void {
  const began = press;
  press = undefined;
  if (!began) return;
  const field = inHand()?.element;
  if (Math.hypot(x - began.x, y - began.y) > STEADY_PX) endDrag(began, elementAt(x, y));
  else if (began.touch?.place === "face" && began.touch.field.kind === "text") {
    setTimeout(() => {
      const caret = focused();
      const isAway =
        lastPressed === began.element && caret?.matches(kinds.TYPED) && caret !== field;
      if (isAway && caret && closest(caret, kinds.DIALOG) && !closest(began.element, kinds.DIALOG))
        followed("reaction");
    });
  } else if (isBareText(began)) {
    reactions.observe(document.body, EVERYTHING);
    setTimeout(() => lastPressed === began.element && reactions.disconnect(), REACTION_MS);
  }
}

/** Only the page's answer shows whether such a click was meant. */
function isBareText({ looks, name, element, touch: touched }: Press): boolean {
  return looks === "plain" && !!name && element.childElementCount < 10 && touched?.place !== "face";
}

function endDrag({ element, name, touch: began }: Press, end: Element | null): void {
  const control = closest(element, kinds.CONTROL);
  const option = began && end && inPopup(end);
  if (began?.place === "face" && option?.place === "option" && end) {
    // A list can be opened and chosen from in one press.
    send({ gesture: "clicked", target: pinned(end), touch: option });
    expectChange(true);
  } else if (began?.field.kind !== "scale" && began?.place !== "face") {
    if (control && holds(control, end) && !closest(control, "[aria-roledescription]")) return;
    followed("slip");
    if (!`${getSelection()}`) missed("drag", name);
  }
}

/** The browser has taken the press over, to scroll or to drag. */
export function onPointerCancel(): void {
  if (press && press.touch?.place !== "face") followed("slip");
  press = undefined;
}

export function onDragStart({ target }: DragEvent): void {
  const dragged = target instanceof Element ? closest(target, "[draggable=true]") : undefined;
  onPointerCancel();
  if (dragged) missed("drag", captionText(dragged));
}

export function onClick(event: PointerEvent): void {
  const [element] = event.composedPath();
  if (!(element instanceof Element)) return;
  // A styled button opens the file chooser by clicking a hidden input for the user.
  if (element.matches(kinds.FILE_FIELD)) followed("chooser");
  else if (!event.isTrusted) return;
  else if (element.matches(`input:is(${kinds.CHECKABLE})`)) {
    touch(element);
    expectChange(true);
  } else if (!event.pointerType && !closest(element, "input:read-write, textarea, select")) {
    flush();
    const control = closest(element, kinds.CONTROL);
    const touched = control && control === focused() ? touch(control) : undefined;
    if (control && !touched) send({ gesture: "clicked", target: pinned(control), button: "key" });
  }
  if (event.isTrusted) watchToggle(element);
}

export function onDoubleClick(): void {
  if (!inHand()) followed("double");
}

function invitingAround(element: Element): Element | undefined {
  const points = (at: Element) => getComputedStyle(at).cursor === "pointer";
  return points(element) || closest(element, INVITING)?.matches(":not(main, :has(h1, h2, form))")
    ? element
    : undefined;
}

function isOnScrollbar({ offsetX, offsetY }: PointerEvent, box: Element): boolean {
  const { clientWidth, clientHeight, scrollWidth, scrollHeight } = box;
  return (
    (scrollHeight > clientHeight && clientWidth > 0 && offsetX > clientWidth) ||
    (scrollWidth > clientWidth && clientHeight > 0 && offsetY > clientHeight)
  );
}

/** Keys that are drawn on the page would spell a secret out. */
function isKeypad(element: Element): boolean {
  const field = inHand();
  const isKey = /^[\p{L}\p{N}]$/u.test(captionText(element));
  return isKey && !!field && !!secretIn(field.element, field.names, "");
}

/** What must be under the pointer for the menu that holds this control to be open. */
function openerOf(control: Element): Element | undefined {
  const menu = [...outwards(control)]
    .slice(1, 6)
    .find((at) => getComputedStyle(at).position === "absolute");
  const opener = menu?.previousElementSibling;
  const isMenu =
    opener?.matches("a, button, span, [aria-haspopup]") &&
    (menu?.matches("ul, nav, [role=menu], [class*=menu i], [class*=dropdown i]") ?? false);
  return opener && isMenu && !holds(opener, lastPressed) ? opener : undefined;
}
