// The page as it is drawn: through shadow roots and slots, without what is hidden.

// Only these and custom elements can have a shadow root, and asking for a closed one is slow.
const SHADOW_HOSTS = new Set(["div", "span", "section", "article", "main"]);
// The bulk of a large page, which a search can pass over without leaving the browser's own code.
const NEVER_HOSTS = "td, th, tr, li, a, b, i, em, strong, img, br, option, path";
const NEVER_CONTENT = new Set(["script", "style", "noscript", "template", "head", "iframe"]);

export function shadowOf(element: Element): ShadowRoot | null {
  if (element.shadowRoot) return element.shadowRoot;
  const name = element.localName;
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
  root: Document | ShadowRoot = document,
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
