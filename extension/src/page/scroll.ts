import type { Scrolled, ScrollPage } from "../common/contracts";
import { StepError } from "../common/protocol";
import { noteAction, quiet } from "./changes";
import { findAll, isShown } from "./dom";

// A screen keeps a little of the last one in view, as the Page Down key does.
const SCREEN_SHARE = 0.875;
const OVERFLOW_SLACK = 4;

export async function scroll({ direction, amount, unit }: ScrollPage): Promise<Scrolled> {
  const box = mainScroller();
  const before = box.scrollTop;
  const toEdge = direction === "top" || direction === "bottom";
  const step = unit === "pixels" ? 1 : Math.min(box.clientHeight, innerHeight) * SCREEN_SHARE;
  const distance = toEdge ? box.scrollHeight : amount * step;
  const isUp = direction === "up" || direction === "top";
  box.scrollBy({ top: isUp ? -distance : distance, behavior: "instant" });

  const pixels = Math.round(Math.abs(box.scrollTop - before));
  if (!pixels && !toEdge) {
    const cause = overflows(box)
      ? `is already at the ${isUp ? "top" : "bottom"}`
      : "fits its window";
    throw new StepError("no_effect", `The page ${cause}, so it did not scroll.`);
  }
  noteAction();
  // What the page loads as it is scrolled belongs to the next step's view of it.
  await quiet();
  return { kind: "scrolled", pixels };
}

/** The document or, in an app that keeps the document still, its largest scrolling panel. */
export function mainScroller(): Element {
  const page = document.scrollingElement ?? document.documentElement;
  if (overflows(page)) return page;
  const area = (box: Element) => box.clientWidth * box.clientHeight;
  return (
    findAll("*")
      .filter((box) => overflows(box) && /auto|scroll/.test(getComputedStyle(box).overflowY))
      .filter(isShown)
      .sort((one, other) => area(other) - area(one))[0] ?? page
  );
}

function overflows(box: Element): boolean {
  return box.scrollHeight > box.clientHeight + OVERFLOW_SLACK;
}
