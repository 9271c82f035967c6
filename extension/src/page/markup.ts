// The page as HTML: only what is drawn, with no scripts and nothing that a form holds.
import { drawnChildren, styleIfDrawn } from "./dom";
import { raisedDigits } from "./text";

const KEPT_ATTRIBUTES = [
  "id",
  "class",
  "role",
  "itemprop",
  "lang",
  "alt",
  "start",
  "colspan",
  "rowspan",
];
const LEFT_OUT = new Set(["input", "select", "textarea", "svg", "canvas", "video", "audio"]);
const VOID = new Set(["br", "hr", "img", "wbr"]);
const ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", '"': "&quot;" };

function escaped(text: string): string {
  return text.replace(/[&<"]/g, (character) => ESCAPES[character] ?? character);
}

export function readMarkup(): string {
  const parts = [`<html><head><title>${escaped(document.title)}</title></head>`];
  write(document.body ?? document.documentElement, parts);
  return `${parts.join("")}</html>`;
}

function write(element: Element, parts: string[]): void {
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

  parts.push(`<${name}`);
  for (const attribute of element.getAttributeNames()) {
    if (KEPT_ATTRIBUTES.includes(attribute)) {
      parts.push(` ${attribute}="${escaped(element.getAttribute(attribute) ?? "")}"`);
    }
  }
  if (element instanceof HTMLAnchorElement) parts.push(` href="${escaped(element.href)}"`);
  parts.push(">");
  if (VOID.has(name)) return;

  const isVisible = style.visibility === "visible";
  const keepsLines = style.getPropertyValue("white-space-collapse") !== "collapse";
  for (const child of drawnChildren(element)) {
    if (child instanceof Element) write(child, parts);
    else if (child instanceof Text && isVisible) {
      const text = escaped(child.data);
      parts.push(keepsLines ? text.replaceAll("\n", "<br>") : text.replace(/[ \t\n\r]+/g, " "));
    }
  }
  parts.push(`</${name}>`);
}
