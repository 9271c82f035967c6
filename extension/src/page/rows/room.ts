// The blank space that a list keeps for rows which it has not drawn.
import { outwards } from "../dom";
import { boxOf } from "./cells";
import { isDrawn } from "./grids";
import { originOf } from "./scrolling";

/** More than any margin. */
export const SPACER_PIXELS = 300;

/** The empty space between a row and the edge of what holds it and nothing else on that side. */
export function roomBeside(row: Element, scroller: Element, side: "top" | "bottom"): number {
  const step = side === "top" ? "previousElementSibling" : "nextElementSibling";
  const sign = side === "top" ? -1 : 1;
  const edgeOf = (element: Element) => sign * boxOf(element)[side];
  let [drawn, room] = [edgeOf(row), 0];
  for (const at of outwards(row)) {
    if (at === scroller) {
      const isWindow = at === document.scrollingElement;
      const edge = sign * (originOf(at) + (side === "top" ? 0 : at.scrollHeight));
      return isWindow ? room : Math.max(room, edge - drawn);
    }
    if (at === document.body) break;
    room = Math.max(room, edgeOf(at) - drawn);
    for (let other = at[step]; other; other = other[step]) {
      if (!isDrawn(other) || other.localName === "thead") continue;
      // Recycled rows stand in any order.
      if (other.textContent.trim() && edgeOf(other) > drawn) {
        if (edgeOf(other) - boxOf(other).height - drawn > SPACER_PIXELS) return SPACER_PIXELS + 1;
        if (scroller === document.scrollingElement) return room;
        drawn = edgeOf(other);
      }
    }
  }
  return room;
}
