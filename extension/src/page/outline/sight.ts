// Where an element lies: in the window, where scrolling can reach it, or out of all sight.
import { forgetGrounds, isTransparent } from "./ink";
import { Look, TRUSTED_AFTER } from "./looks";

const SMALLEST_BOX = 2;
const VISIBLE = { visibilityProperty: true, opacityProperty: true };

/** A part of the window's plane. */
interface Bounds {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** An element as a walk has found it. */
export interface Visit {
  element: Element;
  look: Look;
  /** Its own box can be seen. Its children's may be, even if not. */
  isSeen: boolean;
  isInView: boolean;
  /** It is wholly in bounds and clips nothing, so what flows in it is in bounds too. */
  isOpen: boolean;
  /** It is open, and the rest of what flows in it is out of the window. */
  isSettled: boolean;
  /** The role of what takes its clicks, which is itself or something around it. */
  clickedAs: string;
  view: Bounds;
  /** Where its children can be seen. */
  bounds: Bounds;
  /** The same for what is positioned absolutely, which escapes boxes that are not positioned. */
  looseBounds: Bounds;
}

export function visitRoot(): Visit {
  const element = document.documentElement;
  forgetGrounds();
  const view = windowBounds();
  const bounds = scrollBounds(document.scrollingElement ?? element, view);
  const look = new Look(element, "html");
  return {
    element,
    look,
    isSeen: true,
    isInView: true,
    isOpen: false,
    isSettled: false,
    clickedAs: "",
    view,
    bounds,
    looseBounds: bounds,
  };
}

/** Nothing if none of what it holds can be seen. */
export function visitTo(element: Element, tag: string, outer: Visit): Visit | undefined {
  const look = outer.look.ofChild(element, tag);
  if (look.isHidden) return undefined;
  const { isSeen, isInView, isOpen, isSettled, clickedAs, view, bounds, looseBounds } = outer;
  const visit = {
    element,
    look,
    isSeen,
    isInView: isInView && !isSettled,
    isOpen,
    isSettled,
    clickedAs,
    view,
    bounds,
    looseBounds,
  };
  if (look.display === "contents") {
    visit.isSeen &&= getComputedStyle(element).visibility === "visible";
    return visit;
  }
  const isVisible = element.checkVisibility(VISIBLE);
  if (!isVisible && !element.checkVisibility()) return undefined;
  // Measuring is slow, and has the same outcome for each cell of a long table.
  const isTrusted = look.timesInBounds >= TRUSTED_AFTER && look.position === "static";
  if (isVisible && isSettled && isTrusted && !look.clips) return visit;
  const { top } = measure(visit);
  if (isTrusted && top > view.bottom) outer.isSettled = outer.isOpen;
  if (!isVisible) {
    const style = getComputedStyle(element);
    if (isTransparent(element, style)) return undefined;
    visit.isSeen &&= style.visibility === "visible";
    visit.isSettled = visit.isOpen = false;
  }
  return visit;
}

function measure(visit: Visit): Bounds {
  const { element, look, view } = visit;
  const { position } = look;
  const bounds =
    position === "fixed" ? view : position === "absolute" ? visit.looseBounds : visit.bounds;
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const box = { left, top, right, bottom };
  visit.isSeen = overlaps(box, bounds);
  visit.isInView = overlaps(box, view);
  const isWithin =
    visit.isSeen &&
    left >= bounds.left &&
    top >= bounds.top &&
    right <= bounds.right + 1 &&
    bottom <= bounds.bottom + 1;
  look.timesInBounds += isWithin ? 1 : -TRUSTED_AFTER;
  visit.isOpen = isWithin && !look.clips;
  visit.isSettled = visit.isOpen && !visit.isInView;
  visit.bounds =
    look.clips && element.firstElementChild ? boundsWithin(element, box, bounds) : bounds;
  if (position !== "static") visit.looseBounds = visit.bounds;
  return box;
}

function windowBounds(): Bounds {
  return { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
}

function scrollBounds(element: Element, box: Bounds): Bounds {
  const { scrollLeft, scrollTop, scrollWidth, scrollHeight } = element;
  const { direction, flexDirection } = getComputedStyle(element);
  const [width, height] = [
    Math.max(scrollWidth, box.right - box.left),
    Math.max(scrollHeight, box.bottom - box.top),
  ];
  const left = (direction === "rtl" ? box.right - width : box.left) - scrollLeft;
  const top = (flexDirection === "column-reverse" ? box.bottom - height : box.top) - scrollTop;
  return { left, top, right: left + width, bottom: top + height };
}

function overlaps(box: Bounds, bounds: Bounds): boolean {
  return (
    Math.min(box.right, bounds.right) - Math.max(box.left, bounds.left) > SMALLEST_BOX &&
    Math.min(box.bottom, bounds.bottom) - Math.max(box.top, bounds.top) > SMALLEST_BOX
  );
}

/** The bounds for the children of an element whose overflow is not visible. */
function boundsWithin(element: Element, box: Bounds, outer: Bounds): Bounds {
  const { overflowX, overflowY } = getComputedStyle(element);
  const scrolls = (overflow: string) => overflow === "auto" || overflow === "scroll";
  const reach = overlaps(box, outer) ? scrollBounds(element, box) : undefined;
  const span = (overflow: string, from: keyof Bounds, to: keyof Bounds): [number, number] => {
    if (overflow === "visible") return [outer[from], outer[to]];
    if (reach && scrolls(overflow)) return [reach[from], reach[to]];
    return [Math.max(box[from], outer[from]), Math.min(box[to], outer[to])];
  };
  const [left, right] = span(overflowX, "left", "right");
  const [top, bottom] = span(overflowY, "top", "bottom");
  return { left, top, right, bottom };
}
