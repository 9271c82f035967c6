// Text as a reader sees it. Unlike innerText, this enters shadow roots and keeps the typed case.
import { drawnChildren, styleIfDrawn } from "./dom";

const SPACES = /[ \t\n\r\f\u00a0]+/g;
const UNTIDY = /^\s|\s$|[\t\n\r\f\u00a0\u00ad\u200b\ufeff]| {2}/;
const INVISIBLE = /[\u00ad\u200b\ufeff]/g;
// Never a password or a hidden input: those stay in the browser.
const SHOWN_VALUES = new Set(["text", "number", "email", "tel", "url", "date", "time"]);
const SECRET_FIELD = /password|one-time-code|cc-/;

export function oneLine(text: string): string {
  return UNTIDY.test(text) ? text.replace(INVISIBLE, "").replace(SPACES, " ").trim() : text;
}

/** In a cell, a field counts as the value that it shows, and annotations are left out. */
export function visibleText(root: Element, isCell = false): string {
  const parts: string[] = [];
  collect(root, parts, isCell);
  return parts
    .join("")
    .replace(INVISIBLE, "")
    .replace(/\s+/g, (gap) => (gap.includes("\n") ? "\n" : gap.includes("\t") ? "\t" : " "))
    .trim();
}

function collect(element: Element, parts: string[], isCell: boolean): void {
  const style = styleIfDrawn(element);
  if (!style || (isCell && isAnnotation(element))) return;
  if (element.localName === "br") {
    parts.push("\n");
    return;
  }
  const isVisible = style.visibility === "visible";
  const value = fieldValue(element);
  if (value !== undefined) {
    if (isCell && isVisible) parts.push(` ${value} `);
    return;
  }

  const gap = gapAround(element, style.display);
  const keepsLines = style.getPropertyValue("white-space-collapse") !== "collapse";
  parts.push(gap);
  for (const child of drawnChildren(element)) {
    if (child instanceof Element) collect(child, parts, isCell);
    else if (child instanceof Text && isVisible) {
      parts.push(keepsLines ? child.data : child.data.replace(SPACES, " "));
    }
  }
  parts.push(gap);
}

/** A footnote's mark or a key for sorting would run into the value: 1982 and 3 into 19823. */
function isAnnotation(element: Element): boolean {
  const footnote = "sup:has(a[href^='#']), a[href^='#']:has(> sup:only-child)";
  if (element.matches(".sortkey, .sort-key, [role=doc-noteref]")) return true;
  const isLinked = element.localName === "sup" || element.firstChild?.nodeName === "SUP";
  return isLinked && element.matches(footnote);
}

function gapAround(element: Element, display: string): string {
  if (display === "table-cell") return "\t";
  if (/^(inline|contents|ruby|math)/.test(display)) return "";
  // The items of a flexible row are blocks to CSS, but a reader sees them on one line.
  const parent = element.parentElement && getComputedStyle(element.parentElement);
  return parent?.display.endsWith("flex") && parent.flexDirection.startsWith("row") ? " " : "\n";
}

function fieldValue(element: Element): string | undefined {
  switch (element.localName) {
    case "input": {
      const { type, value, name, id, autocomplete, checked } = element as HTMLInputElement;
      if (type === "checkbox" || type === "radio") return checked ? "✓" : "";
      // A password box with its "show" button pressed is of type text.
      const isSecret = SECRET_FIELD.test(`${name} ${id} ${autocomplete}`.toLowerCase());
      return SHOWN_VALUES.has(type) && !isSecret ? value : "";
    }
    case "select":
      return Array.from((element as HTMLSelectElement).selectedOptions, (one) => one.text).join(
        ", ",
      );
    case "textarea":
      return (element as HTMLTextAreaElement).value;
    default:
      return undefined;
  }
}
