// Whether a person could use an element now: visible, enabled, at rest and not covered.
import { StepError } from "../../common/protocol";
import { capitalised, quoted } from "../../common/wording";
import { closest, elementAt, focused, holds, outwards } from "../dom";
import { ariaLabels, wrappersOf } from "../resolve/captions";
import { faceOf } from "../resolve/fields";
import { CONTROL, DIALOG, FIELD, HEADING, isDisabled, TEXT_BOX } from "../resolve/kinds";
import { visibleText } from "../text";
import { complaints, worded } from "./complaints";
import { focus, leaveEdited, mouse } from "./input";

const POINTS = [
  [0.5, 0.5],
  [0.15, 0.5],
  [0.85, 0.5],
  [0.5, 0.15],
  [0.5, 0.85],
] as const;

/** Brings it into view, and gives what a person would aim at. Throws what stands in the way. */
export function reach(element: Element, what: string): Element {
  const subject = capitalised(what);
  const face = element.isConnected && faceOf(element);
  if (!face) throw new StepError("not_visible", `${subject} is not visible.`);
  if (isDisabled(element)) {
    leaveEdited();
    const reason = worded(complaints(), () => true);
    throw new StepError(
      "disabled",
      `${subject} is disabled${reason ? `, and the page says ${quoted(reason, 200)}` : ""}.`,
    );
  }
  if (isMoving(face)) throw new StepError("not_visible", `${subject} is still moving.`);
  let cover = coverOf(face);
  // A bar that is fixed to the window covers only one part of it.
  for (const block of ["center", "end", "start"] as const) {
    if (!cover) break;
    face.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
    cover = coverOf(face);
  }
  cover ??= closest(face, "[inert]") && (document.querySelector(DIALOG) ?? document.body);
  if (!cover) return face;
  dismissPopups();
  throw cover === document.documentElement
    ? new StepError("not_visible", `${subject} cannot be scrolled into view.`)
    : new StepError("covered", `${subject} is covered by ${describeCover(cover)}.`);
}

function isMoving(element: Element): boolean {
  return document.getAnimations().some(({ effect, playState }) => {
    if (!(effect instanceof KeyframeEffect) || playState !== "running" || !effect.target)
      return false;
    const moves = effect
      .getKeyframes()
      .some((frame) =>
        Object.keys(frame).some((name) =>
          /^(transform|translate|top|left|right|bottom|height|margin)/.test(name),
        ),
      );
    return (
      moves &&
      !effect.pseudoElement &&
      Number.isFinite(effect.getComputedTiming().endTime) &&
      holds(effect.target, element)
    );
  });
}

function coverOf(element: Element): Element | undefined {
  let cover: Element | undefined;
  for (const box of element.getClientRects()) {
    const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
    const [width, height] = [
      Math.min(box.right, innerWidth) - left,
      Math.min(box.bottom, innerHeight) - top,
    ];
    if (width <= 0 || height <= 0) continue;
    for (const [x, y] of POINTS) {
      const hit = elementAt(left + width * x, top + height * y);
      if (hit && isHarmless(hit, element)) return undefined;
      if (hit && !holds(hit, element)) cover ??= hit;
    }
  }
  return cover ?? document.querySelector(":modal") ?? document.documentElement;
}

function isHarmless(hit: Element, element: Element): boolean {
  const labels = Array.from((element as HTMLInputElement).labels ?? []);
  if ([element, ...labels].some((part) => holds(part, hit))) return true;
  if (holds(hit, element)) return hit.matches(`${CONTROL}, label, slot`);
  if (!element.matches(FIELD) || getComputedStyle(hit).position === "fixed") return false;
  // A widget may draw its placeholder or its value over its own input.
  const isInWidget = wrappersOf(element)
    .slice(0, 3)
    .some((box) => holds(box, hit));
  const isInOtherDialog = closest(hit, DIALOG) !== closest(element, DIALOG);
  return (
    (isInWidget && !isInOtherDialog) || (element.matches(TEXT_BOX) && isSpillOver(hit, element))
  );
}

/** Content that merely spills onto a text box leaves it to be reached with the keyboard. */
function isSpillOver(hit: Element, element: Element): boolean {
  const isLayer = (at: Element) => {
    const { position, backgroundColor } = getComputedStyle(at);
    const isFilled = backgroundColor !== "rgba(0, 0, 0, 0)" && !at.matches(`${FIELD}, ${CONTROL}`);
    return (
      /fixed|sticky/.test(position) || at.matches(DIALOG) || (position === "absolute" && isFilled)
    );
  };
  const own = [...outwards(hit)].filter((at) => !holds(at, element));
  return own.length > 0 && !own.some(isLayer);
}

/** A field's calendar or list of suggestions stays open until the user clicks elsewhere. */
function dismissPopups(): void {
  const field = focused();
  if (!field?.matches(FIELD)) return;
  focus(undefined);
  const elsewhere = closest(field, `form, ${DIALOG}`) ?? document.body;
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup"]) mouse(elsewhere, type);
}

function describeCover(cover: Element): string {
  const layer =
    [...outwards(cover)].findLast((at) =>
      /fixed|absolute|sticky/.test(getComputedStyle(at).position),
    ) ?? cover;
  const shownDialog = Array.from(document.querySelectorAll(DIALOG)).find((one) =>
    one.checkVisibility(),
  );
  const dialog =
    closest(cover, DIALOG) ??
    layer.querySelector(DIALOG) ??
    (layer.textContent.trim() ? undefined : shownDialog);
  const box = dialog ?? layer;
  const words =
    ariaLabels(box)[0] ||
    box.getAttribute("title") ||
    visibleText(box.querySelector(HEADING) ?? box);
  const kind = dialog ? "a dialog" : box.localName === "iframe" ? "a frame" : "an overlay";
  return words ? `${kind}, ${quoted(words)}` : kind;
}
