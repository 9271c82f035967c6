// The page as HTML: only what is drawn, with no scripts and nothing that a form holds.
import { drawnChildren, styleIfDrawn } from "./dom";
import { raisedDigits } from "./text";

const KEPT_ATTRIBUTES = [
  "id",
  "class",
  "role",
  "itemprop",
  "itemtype",
  "data-testid",
  "lang",
  "alt",
  "start",
  "colspan",
  "rowspan",
];
const LEFT_OUT = new Set(["input", "select", "textarea", "svg", "canvas", "video", "audio"]);
const VOID = new Set(["br", "hr", "img", "wbr"]);
// Unclosed tags nest without end, and the server's parser would stop at the 256th.
const DEEPEST = 150;
const ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", '"': "&quot;" };

function escaped(text: string): string {
  return text.replace(/[&<"]/g, (character) => ESCAPES[character] ?? character);
}

export function readMarkup(): string {
  const parts = [`<html><head><title>${escaped(document.title)}</title></head>`];
  write(document.body ?? document.documentElement, parts, 0);
  return `${parts.join("")}</html>`;
}

function write(element: Element, parts: string[], depth: number): void {
  const name = element.localName;
  const style = LEFT_OUT.has(name) ? undefined : styleIfDrawn(element);
  if (!style) return;

  const raised = raisedDigits(element);
  if (raised) {
    parts.push(raised);
    return;
  }
  if (name === "pre" && element instanceof HTMLElement) {
    // Highlighters wrap each line of code in an element, and leave the line breaks to layout.
    // biome-ignore lint/performance/useDomNodeTextContent: only innerText has those line breaks
    parts.push(`<pre><code>${escaped(element.innerText)}</code></pre>`);
    return;
  }

  // Styles can set apart two elements that the markup runs together.
  const gap = /^(inline$|contents|ruby|math)/.test(style.display) || !isWords(element) ? "" : " ";
  const isFlattened = depth > DEEPEST && !VOID.has(name);
  parts.push(isFlattened ? gap && "<br>" : gap + openingTag(element, style));
  if (VOID.has(name)) return;

  const isVisible = style.visibility === "visible";
  const keepsLines = style.getPropertyValue("white-space-collapse") !== "collapse";
  for (const child of drawnChildren(element)) {
    if (child instanceof Element) write(child, parts, depth + 1);
    else if (child instanceof Text && isVisible) {
      const text = escaped(child.data);
      parts.push(keepsLines ? text.replaceAll("\n", "<br>") : text.replace(/[ \t\n\r]+/g, " "));
    }
  }
  parts.push(isFlattened ? gap && "<br>" : `</${name}>${gap}`);
}

function openingTag(element: Element, style: CSSStyleDeclaration): string {
  let tag = `<${element.localName}${style.position === "fixed" ? " data-fixed" : ""}`;
  for (const attribute of element.getAttributeNames()) {
    if (KEPT_ATTRIBUTES.includes(attribute)) {
      tag += ` ${attribute}="${escaped(element.getAttribute(attribute) ?? "")}"`;
    }
  }
  if (element instanceof HTMLAnchorElement) tag += ` href="${escaped(element.href)}"`;
  return `${tag}>`;
}

/** A single letter is boxed for effect, as in a drop capital. */
function isWords(element: Element): boolean {
  return element.childElementCount > 0 || element.textContent.length > 1;
}
