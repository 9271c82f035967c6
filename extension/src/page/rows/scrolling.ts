// Scrolling a list's own panel, and knowing when the page has drawn what that brings.
import { EVERYTHING, nextTask, noteGesture } from "../changes";
import { outwards, parentOf } from "../dom";

const OVERFLOW_SLACK = 4;
const MOST_FRAMES = 10;

/** The panel that scrolls the element, or else the document. */
export function scrollerOf(element: Element, axis: "x" | "y" = "y"): Element {
  for (const box of outwards(parentOf(element))) {
    if (box === document.documentElement) break;
    const excess =
      axis === "y" ? box.scrollHeight - box.clientHeight : box.scrollWidth - box.clientWidth;
    if (excess <= OVERFLOW_SLACK) continue;
    const overflow = getComputedStyle(box).getPropertyValue(`overflow-${axis}`);
    // The body's own setting passes to the window, unless the root element has one.
    const isWindows =
      box === document.body && getComputedStyle(document.documentElement).overflow === "visible";
    if (/auto|scroll|hidden/.test(overflow) && !isWindows) return box;
  }
  return document.scrollingElement ?? document.documentElement;
}

/** Where the top of all that it scrolls is, from the top of the window. */
export function originOf(scroller: Element): number {
  const isWindow = scroller === document.scrollingElement;
  return (isWindow ? 0 : scroller.getBoundingClientRect().top) - scroller.scrollTop;
}

/** Gives whether it moved. The page is told at once, as a hidden tab would never tell it. */
export function scrollTo(scroller: Element, to: ScrollToOptions): boolean {
  const [left, top] = [scroller.scrollLeft, scroller.scrollTop];
  scroller.scrollTo({ ...to, behavior: "instant" });
  if (left === scroller.scrollLeft && top === scroller.scrollTop) return false;
  const isWindow = scroller === document.scrollingElement;
  noteGesture();
  (isWindow ? document : scroller).dispatchEvent(new Event("scroll", { bubbles: isWindow }));
  return true;
}

/** Resolves after the next frame is drawn. A hidden tab draws none. */
export async function nextFrame(): Promise<void> {
  if (!document.hidden) {
    await new Promise((resolve) => {
      requestAnimationFrame(resolve);
      setTimeout(resolve, 100);
    });
  }
  await nextTask();
}

/** Resolves after a frame in which nothing was added to it, as grids draw over several. */
export async function stilled(element: Element): Promise<void> {
  let isStirring = true;
  const observer = new MutationObserver(() => {
    isStirring = true;
  });
  observer.observe(element, { ...EVERYTHING, attributes: false });
  for (let frame = 0; isStirring && frame < MOST_FRAMES; frame++) {
    isStirring = false;
    await nextFrame();
  }
  observer.disconnect();
}
