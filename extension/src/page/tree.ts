// The page's drawn elements. The server makes out the lists among them.
import type { Notes, TreeNode } from "../common/contracts";
import { StepError } from "../common/protocol";
import { drawnChildren, outwards, styleIfDrawn } from "./dom";
import { refOf } from "./refs";
import { absolute, readImage } from "./resources";
import { isOnlySpoken, oneLine, SPACES, standsApart, visibleText } from "./text";

const MAX_ELEMENTS = 500_000;
// Below this depth only text is kept, so that the server's walks cannot run out of stack.
const MAX_DEPTH = 120;
const MAX_LAYOUT_ROWS = 400;
const MAX_LABEL_LENGTH = 300;
const LARGEST_ICON = 32;

const OPAQUE = new Set(["input", "select", "textarea", "svg", "canvas", "video", "audio"]);
const FIELD_NAMES =
  /^(itemprop|slot|rel|data-(test-?id|test|qa|cy|hook|automation(-id)?|field|label))$/;
const INLINE = /^(inline|contents|ruby|math)/;

interface Walk {
  elements: number;
  /** For each element around the first one wanted, the child to start at. */
  starts: Map<Element, Node>;
}

/** With `from`, an element inside `root`, what comes before that one is left out. */
export function readTree(root: Element, from?: Element): TreeNode {
  const around = [...outwards(from ?? null)];
  const starts = new Map(around.slice(1).map((parent, at) => [parent, around[at] as Node]));
  return readNode(root, getComputedStyle(root), { elements: 0, starts }, 0);
}

function readNode(
  element: Element,
  style: CSSStyleDeclaration,
  walk: Walk,
  depth: number,
): TreeNode {
  if (++walk.elements > MAX_ELEMENTS) {
    const limit = MAX_ELEMENTS.toLocaleString("en");
    throw new StepError("too_large", `This page draws more than the limit of ${limit} elements.`);
  }
  const { top, left, width } = element.getBoundingClientRect();
  const isVisible = style.visibility === "visible";
  const isSpoken = width <= 1 && isOnlySpoken(style);
  const notes = isVisible ? notesOn(element, style, width) : {};
  if (isVisible && isSpoken) notes.label = oneLine(visibleText(element)).slice(0, MAX_LABEL_LENGTH);

  let children: TreeNode[8] = [];
  if (depth >= MAX_DEPTH) children = [visibleText(element)];
  else if (!isSpoken && !isOpaque(element)) children = readChildren(element, style, walk, depth);

  const node: TreeNode = [
    refOf(element),
    element.localName,
    Math.round(top),
    Math.round(left),
    element.getAttribute("class") ?? "",
    !isSpoken && !INLINE.test(style.display),
    Number(style.fontWeight) >= 600,
    Math.round(Number.parseFloat(style.fontSize)) || 0,
    children,
  ];
  return Object.keys(notes).length ? [...node, notes] : node;
}

function readChildren(
  element: Element,
  style: CSSStyleDeclaration,
  walk: Walk,
  depth: number,
): TreeNode[8] {
  const all = drawnChildren(element);
  const start = walk.starts.get(element);
  const children: TreeNode[8] = [];
  let isInLine = INLINE.test(style.display);
  for (const child of start ? all.slice(all.indexOf(start)) : all) {
    if (child instanceof Element) {
      const own = styleIfDrawn(child);
      if (!own) continue;
      const node = readNode(child, own, walk, depth + 1);
      if (isInLine && !node[5] && standsApart(child, own)) children.push(" ");
      children.push(node);
      isInLine = !node[5];
    } else if (child instanceof Text && (isInLine || child.data.trim())) {
      if (style.visibility !== "visible") continue;
      const keepsLines =
        child.data.includes("\n") && style.getPropertyValue("white-space-collapse") !== "collapse";
      children.push(keepsLines ? child.data : child.data.replace(SPACES, " "));
      isInLine = true;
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

function notesOn(element: Element, style: CSSStyleDeclaration, width: number): Notes {
  const notes: Notes = {};
  for (const name of element.getAttributeNames()) {
    if (name === "class") continue;
    const value = element.getAttribute(name) ?? "";
    if (name === "id" || name === "role") notes[name] = value;
    else if (name === "href") notes.link = absolute(value === "#" ? "" : value);
    else if (FIELD_NAMES.test(name)) notes.field = `${notes.field ?? ""} ${value}`.trim();
    else if (name === "aria-label" || name === "alt" || (name === "title" && !notes.label)) {
      notes.label = oneLine(value).slice(0, MAX_LABEL_LENGTH);
    }
  }
  const image = imageOf(element, style, width);
  if (image) notes.image = image;
  if (style.textDecorationLine.includes("line-through")) notes.is_struck = true;
  return notes;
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
