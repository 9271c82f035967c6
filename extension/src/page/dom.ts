// The page as it is drawn: through shadow roots and slots, without what is hidden.
import { own } from "./own";

// Asking for a closed shadow root is slow, so only these and custom elements are asked.
const SHADOW_HOSTS = new Set(["div", "span", "section", "article", "main"]);
// The bulk of a large page, which a search can pass over without leaving the browser's own code.
const NEVER_HOSTS = "td, th, tr, li, a, b, i, em, strong, img, br, option, path";
const NEVER_CONTENT = new Set(["script", "style", "noscript", "template", "head", "iframe"]);

const OTHER_HOSTS = new Set([
  "p",
  "aside",
  "header",
  "footer",
  "nav",
  "blockquote",
  "body",
  "h1",
  "h2",
  "h3",
  "h4",
  "h5",
  "h6",
]);

export function canHost(name: string): boolean {
  return SHADOW_HOSTS.has(name) || OTHER_HOSTS.has(name) || name.includes("-");
}

export function shadowOf(element: Element): ShadowRoot | null {
  const name = element.localName;
  // A form hosts nothing, and its fields stand in for its properties of the same name.
  if (name === "form" || typeof name !== "string") return null;
  if (element.shadowRoot) return element.shadowRoot;
  const mayBeClosed = name.includes("-") || (SHADOW_HOSTS.has(name) && !element.firstChild);
  return mayBeClosed && element instanceof HTMLElement
    ? (chrome.dom.openOrClosedShadowRoot(element) ?? null)
    : null;
}

export function drawnChildren(element: Element): Node[] {
  if (element instanceof HTMLSlotElement) {
    const assigned = element.assignedNodes();
    if (assigned.length) return assigned;
  }
  const children: Node[] = [];
  for (let child = (shadowOf(element) ?? element).firstChild; child; child = child.nextSibling) {
    children.push(child);
  }
  return children;
}

/** The element's style, unless nothing inside it is drawn. */
export function styleIfDrawn(element: Element): CSSStyleDeclaration | undefined {
  if (NEVER_CONTENT.has(element.localName)) return undefined;
  const style = getComputedStyle(element);
  return style.display === "none" ? undefined : style;
}

/** Matches in document order, with those in a shadow root at their host's place. */
export function findAll<Found extends Element>(
  selector: string,
  root: ParentNode = document,
): Found[] {
  const found: Found[] = [];
  for (const element of root.querySelectorAll(`${selector}, :not(${NEVER_HOSTS})`)) {
    if (element.matches(selector)) found.push(element as Found);
    const shadow = shadowOf(element);
    if (shadow) for (const inner of findAll<Found>(selector, shadow)) found.push(inner);
  }
  return found;
}

export function isShown(element: Element): boolean {
  return element.checkVisibility({ visibilityProperty: true });
}

export function parentOf(node: Node): Element | null {
  const child = node instanceof HTMLFormElement ? own(node, "form") : node;
  const parent = child.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  return (child as Element).assignedSlot ?? child.parentElement;
}

/** The element, then each one around it. */
export function* outwards(element: Element | null): Generator<Element> {
  for (let at = element; at; at = parentOf(at)) yield at;
}

export function closest(element: Element | null, selector: string): Element | undefined {
  for (const at of outwards(element)) if (at.matches(selector)) return at;
  return undefined;
}

export function holds(outer: Element, inner: Element | null): boolean {
  for (const at of outwards(inner)) if (at === outer) return true;
  return false;
}

export function inPageOrder(one: Element, other: Element): number {
  if (one === other) return 0;
  let [first, second] = [one, other];
  if (one.getRootNode() !== other.getRootNode()) {
    const [down, alsoDown] = [[...outwards(one)].reverse(), [...outwards(other)].reverse()];
    const fork = down.findIndex((at, depth) => at !== alsoDown[depth]);
    if (fork < 0 || fork >= alsoDown.length) return down.length - alsoDown.length;
    [first, second] = [down[fork] ?? one, alsoDown[fork] ?? other];
  }
  return first.compareDocumentPosition(second) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;
}

/** Matches below an element, in its shadow root too. */
export function findIn<Found extends Element>(element: Element, selector: string): Found[] {
  const shadow = shadowOf(element);
  return [
    ...(shadow ? findAll<Found>(selector, shadow) : []),
    ...findAll<Found>(selector, element),
  ];
}

export function focused(): Element | undefined {
  let element = document.activeElement;
  for (let inner = element; inner; inner = shadowOf(inner)?.activeElement ?? null) element = inner;
  return element && element !== document.body ? element : undefined;
}

export function elementAt(x: number, y: number): Element | null {
  let element = document.elementFromPoint(x, y);
  for (;;) {
    const inner = element && shadowOf(element)?.elementFromPoint(x, y);
    if (!inner || inner === element || !holds(element as Element, inner)) return element;
    element = inner;
  }
}

/** The elements that an attribute such as `aria-controls` names. */
export function referredTo(element: Element, attribute: string): Element[] {
  const root = element.getRootNode() as Document | ShadowRoot;
  const ids = element.getAttribute(attribute)?.split(/\s+/) ?? [];
  return ids.flatMap((id) => root.getElementById(id) ?? []);
}

/** Drawn at a size that can be seen, where scrolling can reach it. */
export function isInSight(element: Element): boolean {
  if (!isShown(element)) return false;
  const { width, height, right, bottom, left } = element.getBoundingClientRect();
  if (width <= 2 || height <= 2) return false;
  const page = document.documentElement;
  const isOutside = right + scrollX <= 0 || bottom + scrollY <= 0 || left >= page.scrollWidth;
  let isScrolled = false;
  for (const at of outwards(element)) {
    if (at === page || at === document.body) break;
    const style = getComputedStyle(at);
    if (style.clip.startsWith("rect(0px, 0px") || style.clipPath === "inset(50%)") return false;
    if (style.overflow === "visible" || style.display === "contents") continue;
    if (
      at !== element &&
      (at.clientHeight <= 2 || at.clientWidth <= 2) &&
      style.display !== "inline"
    ) {
      // A fixed element escapes the box that would clip it.
      return [...outwards(element)].some(
        (inner) => holds(at, parentOf(inner)) && getComputedStyle(inner).position === "fixed",
      );
    }
    isScrolled ||= at.scrollTop !== 0 || at.scrollLeft !== 0 || at.scrollWidth > at.clientWidth;
  }
  return !isOutside || isScrolled || (page.dir === "rtl" && right + page.scrollWidth > innerWidth);
}
