// The page's drawn elements. The server makes out the lists among them.
import type { Notes, TreeNode } from "../common/contracts";
import { StepError } from "../common/protocol";
import { drawnChildren, outwards } from "./dom";
import { refOf } from "./refs";
import { absolute, readImage } from "./resources";
import { isOnlySpoken, oneLine, SPACES, standsApart, visibleText } from "./text";

const MAX_ELEMENTS = 500_000;
// Below this depth only text is kept, so that the server's walks cannot run out of stack.
const MAX_DEPTH = 120;
const MAX_LAYOUT_ROWS = 400;
const MAX_LABEL_LENGTH = 300;
const LARGEST_ICON = 32;
// A stylesheet may pick out the first few children, such as the headings of a grid.
const TOLD_APART = 16;
const NO_FONT: Font = [false, 0, 0];

const OPAQUE = new Set(
  "input select textarea svg canvas video audio iframe noscript script style".split(" "),
);
const NOTED =
  /^(id|role|href|aria-label|alt|title|itemprop|slot|rel|data-(test-?id|test|qa|cy|hook|automation(-id)?|field|label))$/;
// Content that is one click away: another tab, or an accordion's answer.
const FOLDED = `[role=tabpanel], [aria-expanded=false] + [role=region],
  :is(h2, h3, h4, h5, h6, dt, [role=heading]):has([aria-expanded=false]) + :is(div, p, dd, section)`;
const INLINE = /^(inline|contents|ruby|math)/;

type Children = TreeNode[9];

type Font = [isBold: boolean, size: number, colour: number];

/** Elements that are reached by the same tags and classes, and so share a font. */
interface Place {
  depth: number;
  inner: Map<string, Place>;
  font?: Font;
}

interface Walk {
  elements: number;
  /** For each element around the first one wanted, the child to start at. */
  starts: Map<Element, Node>;
}

/** With `from`, an element inside `root`, what comes before that one is left out. */
export function readTree(root: Element, from?: Element): TreeNode {
  if (!from && root.getElementsByTagName("*").length > MAX_ELEMENTS) refuseAbove(countDrawn(root));
  const around = [...outwards(from ?? null)];
  const starts = new Map(around.slice(1).map((parent, at) => [parent, around[at] as Node]));
  const style = getComputedStyle(root);
  return readNode(
    root,
    style,
    style.display,
    { depth: 0, inner: new Map() },
    { elements: 0, starts },
  );
}

function refuseAbove(elements: number): void {
  if (elements <= MAX_ELEMENTS) return;
  const limit = MAX_ELEMENTS.toLocaleString("en");
  throw new StepError("too_large", `This page draws more than the limit of ${limit} elements.`);
}

/** Never more than reading would find, in a fraction of the time. */
function countDrawn(element: Element): number {
  if (isOpaque(element) || !element.checkVisibility()) return 0;
  let count = 1;
  for (let child = element.firstElementChild; child; child = child.nextElementSibling) {
    count += countDrawn(child);
  }
  return count;
}

// Reading styles takes most of the time, so each is read only where it can matter.
function readNode(
  element: Element,
  style: CSSStyleDeclaration,
  display: string,
  place: Place,
  walk: Walk,
): TreeNode {
  refuseAbove(++walk.elements);
  const { top, left, width } = element.getBoundingClientRect();
  const isInline = INLINE.test(display);
  const isSpoken = !isInline && width <= 1 && isOnlySpoken(style);

  let children: Children = [];
  if (place.depth >= MAX_DEPTH) children = [visibleText(element)];
  else if (!isSpoken && !isOpaque(element)) children = readChildren(element, isInline, place, walk);

  let notes = notesOn(element, style, width, !children.length);
  if (isSpoken)
    notes = { ...notes, label: oneLine(visibleText(element)).slice(0, MAX_LABEL_LENGTH) };
  let hasText = children.some((child) => typeof child === "string" && child !== " ");
  if ((hasText || notes) && style.visibility !== "visible") {
    [children, notes, hasText] = [children.filter(Array.isArray), undefined, false];
  }
  const isLine = hasText || children.length === 1 || !children.some(isBlock);
  if (children.length && isLine && style.textDecorationLine.includes("line-through")) {
    notes = { ...notes, is_struck: true };
  }
  if (display === "none" && element.role === "tabpanel") notes = { ...notes, is_other_tab: true };

  if (hasText) place.font ??= fontOf(style);
  const font = (hasText && place.font) || NO_FONT;
  const node: TreeNode = [
    refOf(element),
    element.localName,
    Math.round(top),
    Math.round(left),
    element.getAttribute("class") ?? "",
    !isSpoken && !isInline,
    font[0],
    font[1],
    font[2],
    children,
  ];
  return notes ? [...node, notes] : node;
}

function isBlock(child: TreeNode | string): boolean {
  return typeof child !== "string" && child[5];
}

function placeIn(outer: Place, element: Element, at: number): Place {
  const written = element.getAttribute("class");
  // Far along a list, a number in a class only tells one item from the next.
  const classes = at < TOLD_APART ? written : written?.replace(/\d+/g, "");
  const style = element.getAttribute("style");
  const key = `${Math.min(at, TOLD_APART)} ${element.localName} ${classes} ${style}`;
  const place = outer.inner.get(key) ?? { depth: outer.depth + 1, inner: new Map() };
  outer.inner.set(key, place);
  return place;
}

function fontOf({ fontWeight, fontSize, color }: CSSStyleDeclaration): Font {
  const colour = [...color].reduce((sum, sign) => (sum * 31 + sign.charCodeAt(0)) % 9973, 0);
  return [Number(fontWeight) >= 600, Math.round(Number.parseFloat(fontSize)) || 0, colour];
}

function readChildren(element: Element, isInline: boolean, place: Place, walk: Walk): Children {
  const all = drawnChildren(element);
  const start = walk.starts.get(element);
  const children: Children = [];
  // What a closed <details> would lay over the page is a menu, and no part of the content.
  const isClosed = element instanceof HTMLDetailsElement && !element.open;
  let isInLine = isInline;
  for (const child of start ? all.slice(all.indexOf(start)) : all) {
    if (child instanceof Text) {
      const text = child.data;
      if (!isInLine && !text.trim()) continue;
      const keepsLines =
        text.includes("\n") &&
        getComputedStyle(element).getPropertyValue("white-space-collapse") !== "collapse";
      children.push(keepsLines ? text : text.replace(SPACES, " "));
      isInLine = true;
    } else if (child instanceof Element) {
      const style = getComputedStyle(child);
      const display = style.display;
      if (display === "none" && !child.matches(FOLDED)) continue;
      if (isClosed && /absolute|fixed/.test(style.position)) continue;
      const node = readNode(child, style, display, placeIn(place, child, children.length), walk);
      if (isInLine && !node[5] && standsApart(child, style)) children.push(" ");
      children.push(node);
      isInLine = !node[5];
    }
  }
  return children;
}

/** A long table is data, which is read as a table. A short one may be a list's layout. */
function isOpaque(element: Element): boolean {
  if (element instanceof HTMLTableElement) {
    return element.rows.length > MAX_LAYOUT_ROWS && !element.querySelector("table");
  }
  return OPAQUE.has(element.localName) || /^(tree)?grid$|^table$/.test(element.role ?? "");
}

function notesOn(
  element: Element,
  style: CSSStyleDeclaration,
  width: number,
  isEmpty: boolean,
): Notes | undefined {
  let notes: Notes | undefined;
  let isStyled = false;
  for (const name of element.getAttributeNames()) {
    isStyled ||= name === "style";
    if (!NOTED.test(name)) continue;
    const value = element.getAttribute(name) ?? "";
    notes ??= {};
    if (name === "id" || name === "role") notes[name] = value;
    else if (name === "href") notes.link = value === "#" ? "" : addressOf(element, value);
    else if (name === "aria-label" || name === "alt" || name === "title") {
      if (name !== "title" || !notes.label) notes.label = oneLine(value).slice(0, MAX_LABEL_LENGTH);
    } else notes.field = `${notes.field ?? ""} ${value}`.trim();
  }
  // A stylesheet's background behind other content is a decoration.
  const image = isEmpty || isStyled ? imageOf(element, style, width) : "";
  return image ? { ...notes, image } : notes;
}

function addressOf(element: Element, href: string): string {
  const known = href && element instanceof HTMLAnchorElement && element.host ? element.href : "";
  return known || absolute(href);
}

function imageOf(element: Element, style: CSSStyleDeclaration, width: number): string {
  if (element instanceof HTMLImageElement) {
    const [url, , ownWidth] = readImage(element);
    return ownWidth > 0 && Math.max(ownWidth, width) <= LARGEST_ICON ? "" : url;
  }
  // Behind a little text, a background is an icon or a decoration.
  if (width <= LARGEST_ICON || (element.firstChild && !element.firstElementChild)) return "";
  return /url\("(https?:[^"]+)"/.exec(style.backgroundImage)?.[1] ?? "";
}
