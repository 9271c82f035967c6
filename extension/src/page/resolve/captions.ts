// The words that a person would take for a field's label.
import {
  closest,
  drawnChildren,
  findIn,
  holds,
  isInSight,
  isShown,
  outwards,
  parentOf,
  referredTo,
} from "../dom";
import { oneLine } from "../text";
import { BUTTON, CHECKABLE, FIELD, FILE_FIELD, HEADING, TYPED } from "./kinds";
import { labelled, type Scan } from "./scan";

const NOT_CAPTION = `${FIELD}, script, style, noscript, svg, [role=tooltip]`;
const NOT_NEARBY = `${BUTTON}, [role=toolbar], [class*=toolbar], [aria-live], script, style, noscript`;
const LONGEST_CAPTION = 300;
const MOST_WRAPPERS = 8;
const MOST_STEPS = 40;

/** The text of a label, without that of any field inside it. */
export function captionText(node: Node): string {
  let room = LONGEST_CAPTION;
  const read = (at: Node): string => {
    if (room < 0) return "";
    if (at instanceof Text) {
      room -= at.data.trim().length;
      return at.data;
    }
    if (!(at instanceof Element) || (at !== node && at.matches(NOT_CAPTION))) return " ";
    const { display } = getComputedStyle(at);
    if (display === "none" && at !== node) return "";
    const text = at.getAttribute("alt") ?? drawnChildren(at).map(read).join("");
    return /^(inline|contents)$/.test(display) && at.localName !== "br" ? text : ` ${text} `;
  };
  return oneLine(read(node)).trim().slice(0, LONGEST_CAPTION);
}

export function ariaLabels(element: Element): string[] {
  const parts = referredTo(element, "aria-labelledby").filter((part) => !holds(element, part));
  const texts = parts.map(captionText);
  return [texts.join(" "), ...(texts.length > 1 ? texts : []), element.ariaLabel ?? ""].filter(
    Boolean,
  );
}

export function writtenLabels(element: Element, scan: Scan): string[] {
  if (element === document.body) return labelsOfFrame();
  return scan.labelsOf(element).map(captionText).filter(Boolean);
}

/** An editor in a frame is drawn after the hidden text area that it replaces, which has the label. */
function labelsOfFrame(): string[] {
  const replaced = [...outwards(frameElement)]
    .slice(0, MOST_WRAPPERS)
    .map((box) => box.previousElementSibling)
    .find((one) => one?.matches("textarea") && !isShown(one)) as HTMLTextAreaElement | undefined;
  return Array.from(replaced?.labels ?? [], ({ firstChild }) =>
    oneLine(firstChild?.textContent ?? "").trim(),
  ).filter(Boolean);
}

/** The elements around a field that hold no other, and so are part of it. Innermost first. */
export function wrappersOf(field: Element): Element[] {
  const wrappers: Element[] = [];
  for (const at of outwards(parentOf(field))) {
    if (at.matches("form, body, dialog, tr, tbody") || wrappers.length === MOST_WRAPPERS) break;
    const isOther = (other: Element) =>
      !holds(other, field) &&
      !holds(field, other) &&
      !other.matches("[role=listbox]") &&
      isInSight(other);
    if (at.childElementCount > MOST_STEPS || findIn(at, `${FIELD}, ${FILE_FIELD}`).some(isOther))
      break;
    wrappers.push(at);
  }
  return wrappers;
}

/** Up to `most` pieces of text on one side of a field, nearest first, as far as another field. */
export function textBeside(
  field: Element,
  side: "previousSibling" | "nextSibling",
  most: number,
): string[] {
  const found: string[] = [];
  let steps = 0;
  /** False once the search is over. */
  const visit = (node: Node): boolean => {
    if (++steps > MOST_STEPS * 3) return false;
    if (node instanceof Element) {
      const isDrawn = isShown(node) || getComputedStyle(node).display === "contents";
      if (node.localName === "br") return side === "previousSibling" || !found.length;
      if (!isDrawn || node.matches(NOT_NEARBY)) return true;
      if (node.matches(`${FIELD}, ${FILE_FIELD}`)) return !isInSight(node);
      const owner = node instanceof HTMLLabelElement && labelled(node);
      if (owner && !holds(owner, field) && isInSight(owner)) return false;
      if (
        node.querySelector(`${FIELD}, ${NOT_NEARBY}, div, p, label, td, br, ${HEADING}`) ||
        node.shadowRoot
      ) {
        const children = drawnChildren(node);
        return (side === "previousSibling" ? children.reverse() : children).every(visit);
      }
    } else if (!(node instanceof Text)) return true;
    const text = captionText(node);
    if (/[\p{L}\p{N}]/u.test(text)) found.push(text);
    return found.length < most;
  };
  for (const at of outwards(field)) {
    for (let node = at[side]; node; node = node[side]) if (!visit(node)) return found;
    const parent = parentOf(at);
    const isEnd = side === "nextSibling" ? "tr, li, p, form, body" : "body";
    if (!parent || parent.matches(isEnd) || (found.length && parent.matches("form, tr, fieldset")))
      break;
  }
  return found;
}

/** What stands next to a field: after a checkbox, and before any other kind. */
export function nearbyText(field: Element, most: number): string[] {
  const next = field.nextElementSibling;
  if (field.matches(CHECKABLE)) {
    const after = textBeside(field, "nextSibling", 1);
    const isLedByText =
      /\S/.test(field.previousSibling?.textContent ?? "") &&
      !/\S/.test(field.nextSibling?.textContent ?? "") &&
      !next?.matches("label, span");
    return after.length && !isLedByText ? after : textBeside(field, "previousSibling", 1);
  }
  const before = textBeside(field, "previousSibling", most);
  const floats =
    next instanceof HTMLLabelElement && !labelled(next) && !field.previousElementSibling;
  return floats && parentOf(field)?.querySelectorAll(FIELD).length === 1
    ? [captionText(next), ...before]
    : before;
}

/** The heading of the table column that a field is in. */
export function columnHeading(field: Element): string {
  const cell = closest(field, "td") as HTMLTableCellElement | undefined;
  const head = cell?.closest("table")?.rows[0];
  const heading = cell && head !== cell.parentElement ? head?.cells[cell.cellIndex] : undefined;
  return heading?.localName === "th" ? captionText(heading) : "";
}

export function placeholderOf(field: Element): string {
  const stated = ["placeholder", "aria-placeholder", "data-placeholder"].map((name) =>
    field.getAttribute(name),
  );
  const prompt =
    field instanceof HTMLSelectElement && field.options[0]?.value === "" && field.options[0].text;
  const shown =
    !field.matches(`select, [role=listbox], ${TYPED}, [role=textbox], ${CHECKABLE}`) &&
    captionText(field);
  return stated.find(Boolean) || prompt || shown || "";
}

/** The legend of the group that an element is in, or else the last heading before it. */
export function sectionOf(element: Element): string {
  for (const at of outwards(element)) {
    const legend = at.matches("fieldset") && at.querySelector(":scope > legend");
    if (legend) return captionText(legend);
    const [label] =
      at !== element && at.matches("[role*=group], section, form") ? ariaLabels(at) : [];
    if (label) return label;
    let before = at.previousElementSibling;
    for (
      let steps = 0;
      before && steps < MOST_STEPS;
      steps++, before = before.previousElementSibling
    ) {
      const heading = before.matches(HEADING)
        ? before
        : !before.querySelector(FIELD) && before.querySelector(HEADING);
      if (heading && isShown(heading)) return captionText(heading);
    }
  }
  return "";
}
