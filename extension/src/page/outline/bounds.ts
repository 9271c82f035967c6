// Parts of the window's plane: what is in the window, and what scrolling can reach.
import { own } from "../own";

const SMALLEST_BOX = 2;

export interface Bounds {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export function boxOf(element: Element): Bounds {
  const { left, top, right, bottom } = own(element).getBoundingClientRect();
  return { left, top, right, bottom };
}

export function isWithin(box: Bounds, bounds: Bounds): boolean {
  return (
    box.left >= bounds.left &&
    box.top >= bounds.top &&
    box.right <= bounds.right + 1 &&
    box.bottom <= bounds.bottom + 1
  );
}

export function scrollBounds(element: Element, box: Bounds): Bounds {
  const { scrollLeft, scrollTop, scrollWidth, scrollHeight } = own(element);
  const { direction, flexDirection } = getComputedStyle(element);
  const [width, height] = [
    Math.max(scrollWidth, box.right - box.left),
    Math.max(scrollHeight, box.bottom - box.top),
  ];
  const left = (direction === "rtl" ? box.right - width : box.left) - scrollLeft;
  const top = (flexDirection === "column-reverse" ? box.bottom - height : box.top) - scrollTop;
  return { left, top, right: left + width, bottom: top + height };
}

export function overlaps(box: Bounds, bounds: Bounds): boolean {
  return (
    Math.min(box.right, bounds.right) - Math.max(box.left, bounds.left) > SMALLEST_BOX &&
    Math.min(box.bottom, bounds.bottom) - Math.max(box.top, bounds.top) > SMALLEST_BOX
  );
}

/** The bounds for the children of an element whose overflow is not visible. */
export function boundsWithin(element: Element, box: Bounds, outer: Bounds): Bounds {
  const { overflowX, overflowY } = getComputedStyle(element);
  const scrolls = (overflow: string) => overflow === "auto" || overflow === "scroll";
  const canScroll = (scrolls(overflowX) || scrolls(overflowY)) && overlaps(box, outer);
  const reach = canScroll ? scrollBounds(element, box) : undefined;
  const span = (overflow: string, from: keyof Bounds, to: keyof Bounds): [number, number] => {
    if (overflow === "visible") return [outer[from], outer[to]];
    if (reach && scrolls(overflow)) return [reach[from], reach[to]];
    return [Math.max(box[from], outer[from]), Math.min(box[to], outer[to])];
  };
  const [left, right] = span(overflowX, "left", "right");
  const [top, bottom] = span(overflowY, "top", "bottom");
  return { left, top, right, bottom };
}
