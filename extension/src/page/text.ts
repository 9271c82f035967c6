// Text as a reader sees it. Unlike innerText, this enters shadow roots and keeps the typed case.
import { drawnChildren, styleIfDrawn } from "./dom";

export const SPACES = /[ \t\n\r\f\u00a0]+/g;
const UNTIDY = /^\s|\s$|[\t\n\r\f\u00a0\u00ad\u200b]| {2}/;
const INVISIBLE = /[\u00ad\u200b]/g;
const OWN_THINGS = "a, button, del, ins, s";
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
    .replace(/[^\S\ufeff]+/g, (gap) =>
      gap.includes("\n") ? "\n" : gap.includes("\t") ? "\t" : " ",
    )
    .trim();
}

/** Raised digits after a digit are kept raised, or ten to the sixth would read as 106. */
export function raisedDigits(element: Element): string | undefined {
  if (element.localName !== "sup") return undefined;
  const digits = element.textContent;
  if (!/^[-−+]?\d+$/.test(digits) || !/\d$/.test(element.previousSibling?.textContent ?? "")) {
    return undefined;
  }
  return digits.replace(/./g, (sign) => "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻".charAt("0123456789+-−".indexOf(sign)));
}

function collect(element: Element, parts: string[], isCell: boolean): void {
  const style = styleIfDrawn(element);
  if (!style || (isCell && isAnnotation(element, style))) return;
  const isVisible = style.visibility === "visible";
  const whole = element.localName === "br" ? "\n" : raisedDigits(element);
  const value = fieldValue(element);
  if (whole !== undefined || value !== undefined) {
    // A field among the headings is a filter, not part of the column's name.
    if (isVisible) parts.push(whole ?? (isCell && !element.closest("thead") ? ` ${value} ` : ""));
    return;
  }

  const gap = gapAround(element, style.display);
  const keepsLines = style.getPropertyValue("white-space-collapse") !== "collapse";
  parts.push(gap || (standsApart(element, style) ? " " : ""));
  for (const child of drawnChildren(element)) {
    if (child instanceof Element) collect(child, parts, isCell);
    else if (child instanceof Text && isVisible) {
      parts.push(keepsLines ? child.data : child.data.replace(SPACES, " "));
    }
  }
  parts.push(gap);
}

/** Footnote marks, keys for sorting and words for screen readers would run into the value. */
function isAnnotation(element: Element, style: CSSStyleDeclaration): boolean {
  const footnote = "sup:has(a[href^='#']), a[href^='#']:has(> sup:only-child)";
  if (element.matches(".sortkey, .sort-key, [role=doc-noteref]")) return true;
  const isLinked = element.localName === "sup" || element.firstChild?.nodeName === "SUP";
  return (isLinked && element.matches(footnote)) || isOnlySpoken(style);
}

export function isOnlySpoken(style: CSSStyleDeclaration): boolean {
  return style.position === "absolute" && style.overflow === "hidden" && style.width === "1px";
}

function gapAround(element: Element, display: string): string {
  if (display === "table-cell") return "\t";
  if (/^(inline|contents|ruby|math)/.test(display)) return "";
  // The items of a flexible row are blocks to CSS, but a reader sees them on one line.
  const parent = element.parentElement && getComputedStyle(element.parentElement);
  return parent?.display.endsWith("flex") && parent.flexDirection.startsWith("row") ? " " : "\n";
}

/** Two elements with no space between them in the markup can still be two things to a reader. */
export function standsApart(element: Element, style: CSSStyleDeclaration): boolean {
  const before = element.previousSibling;
  if (!(before instanceof Element) || element.localName === "sup") return false;
  if (before.matches(OWN_THINGS) && element.matches(OWN_THINGS)) return true;
  const other = getComputedStyle(before);
  const room = [other.marginRight, other.paddingRight, style.marginLeft, style.paddingLeft];
  const areBoxes = [other, style].some(({ display }) => display.startsWith("inline-"));
  // Single letters are boxed for effect, as in a drop capital.
  const areWords = before.textContent.length > 1 && element.textContent.length > 1;
  return room.some((side) => Number.parseFloat(side) > 1) || (areBoxes && areWords);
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
