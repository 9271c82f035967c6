// Shows the user which part of the page a table or list is.
import { ACCENT, outlineOf, showOverlay } from "../overlay";
import { elementOf } from "../refs";

let showing: AbortController | undefined;

/** With no elements, it takes the marks away. */
export function highlight(refs: number[]): void {
  showing?.abort();
  const elements = refs.flatMap((ref) => elementOf(ref) ?? []);
  if (!elements.length) return;
  const isInView = (element: Element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  };
  if (!elements.some(isInView))
    elements[0]?.scrollIntoView({ block: "nearest", behavior: "instant" });
  showing = new AbortController();
  showOverlay(
    () => elements.filter(isInView).map((element) => outlineOf(element, `background:${ACCENT}1f`)),
    showing.signal,
  );
}
