// A page's fields as a person sees them: a widget and the hidden input behind it are one field.
import { closest, findIn, inPageOrder, isInSight, isShown, parentOf } from "../dom";
import {
  ariaLabels,
  captionText,
  columnHeading,
  nearbyText,
  placeholderOf,
  wrappersOf,
  writtenLabels,
} from "./captions";
import { groupNames } from "./groups";
import { CHECKABLE, DROPDOWN, EDITOR, FIELD, OPENER, TYPED } from "./kinds";
import type { Scan } from "./scan";

export interface FormField {
  /** What takes the clicks and the keys. */
  element: Element;
  /** The hidden input that it stands in for. */
  native?: Element;
  /** The buttons or boxes of a group that is set as one. */
  members?: Element[];
}

/** A name, and how many points less it is worth than a label. */
export type Name = [text: string, penalty: number];

const STAND_INS: Record<string, string> = {
  select: `${DROPDOWN}, ${OPENER}, input, button[aria-expanded], [class*=select i]:not(button, :has(${FIELD}))`,
  textarea: `${EDITOR}, textarea`,
  input: `${DROPDOWN}, ${EDITOR}, input[readonly]`,
};

export function findFields(scan: Scan, selector = FIELD): FormField[] {
  const fields = new Map<Element, FormField>();
  for (const element of scan.fields(selector).sort(inPageOrder)) {
    if (isPartOfAnother(element)) continue;
    const surface = surfaceOf(element, scan);
    if (!surface) continue;
    const field = fields.get(surface) ?? { element: surface };
    if (surface !== element) field.native ??= element;
    fields.set(surface, field);
  }
  return [...fields.values()].sort((one, other) => inPageOrder(one.element, other.element));
}

function isPartOfAnother(element: Element): boolean {
  if (element.matches("input, select, textarea")) return false;
  const isPopup =
    element.matches("[role=listbox]") &&
    element.id &&
    (element.getRootNode() as ParentNode).querySelector(
      `[aria-controls~="${CSS.escape(element.id)}"]`,
    );
  const isShell = findIn(element, element.matches(OPENER) ? FIELD : `${TYPED}, input`).some(
    isInSight,
  );
  return !!isPopup || isShell || !!closest(parentOf(element), "[role=combobox], [role=toolbar]");
}

function surfaceOf(element: Element, scan: Scan): Element | undefined {
  if (element.matches(CHECKABLE)) {
    const widget = [parentOf(element), element.previousElementSibling].find(
      (other) =>
        element.matches("input[aria-hidden=true]") &&
        other?.matches(`:is(${CHECKABLE}):not(input)`),
    );
    if (widget) return isInSight(widget) ? widget : undefined;
    return faceOf(element, scan) && element;
  }
  if (isInSight(element) && !element.matches("[aria-hidden=true][tabindex='-1']")) return element;
  if (isCaretOfWidget(element)) return element;
  return standInFor(element, scan);
}

/** The widget that a page draws beside or around an input that it has hidden. */
function standInFor(hidden: Element, scan: Scan): Element | undefined {
  const kinds = STAND_INS[hidden.localName];
  if (!kinds) return undefined;
  const ownLabels = scan.labelsOf(hidden);
  const isFree = (other: Element) =>
    other !== hidden &&
    (isInSight(other) || isCaretOfWidget(other)) &&
    !other.matches(":is(input, select, textarea)[name]") &&
    ((other.matches(DROPDOWN) && !ownLabels.length) ||
      scan.labelsOf(other).every((label) => ownLabels.includes(label)));
  const parent = parentOf(hidden) ?? hidden;
  const box = hidden.matches("select:only-child") && !isInSight(parent) ? parent : hidden;
  const beside = [box.nextElementSibling, box.previousElementSibling].flatMap((sibling) =>
    sibling && !sibling.matches("label, :has(label[for])")
      ? [sibling, ...findIn(sibling, kinds)]
      : [],
  );
  const widget = [closest(parent, DROPDOWN), ...beside].find(
    (other) => other?.matches(kinds) && isFree(other),
  );
  return (widget && isPartOfAnother(widget) && findIn(widget, TYPED).find(isFree)) || widget;
}

/**
 * Code editors, searchable lists and sliders take their keys through an input that is too small to
 * see.
 */
function isCaretOfWidget(element: Element): boolean {
  const isCaret = element.matches(
    "textarea:not([name]), input[role=combobox], input[aria-autocomplete], [type=range]",
  );
  return isCaret && isShown(element) && !!faceAround(element);
}

function faceAround(element: Element): Element | undefined {
  return wrappersOf(element)
    .slice(0, 3)
    .find((wrapper) => isInSight(wrapper) && wrapper.clientWidth > 20);
}

/** What a person would aim at. A styled checkbox is hidden behind its label. */
export function faceOf(element: Element, scan?: Scan): Element | undefined {
  if (isInSight(element) && (element.clientWidth > 20 || !isCaretOfWidget(element))) return element;
  const labels = scan?.labelsOf(element) ?? Array.from((element as HTMLInputElement).labels ?? []);
  const label = element.matches(`${CHECKABLE}, [type=file]`) && labels.find(isInSight);
  return label || (isShown(element) ? faceAround(element) : undefined);
}

export function namesOf({ element, native, members }: FormField, scan: Scan): Name[] {
  if (members) return groupNames(element, members).map((text) => [text, 1]);
  const parts = native ? [element, native] : [element];
  const written = parts.flatMap((part) => writtenLabels(part, scan));
  const spoken = parts.flatMap(ariaLabels);
  if (element.matches(CHECKABLE) && !element.matches("input")) spoken.push(captionText(element));
  const names: Name[] = [...written, ...spoken].filter(Boolean).map((text) => [text, 0]);
  if (!written.length) {
    const isLabelled = names.length > 0;
    for (const wrapper of wrappersOf(element)) {
      const stated = [
        ...writtenLabels(wrapper, scan),
        ...ariaLabels(wrapper),
        wrapper.getAttribute("label"),
      ];
      names.push(...stated.flatMap((text): Name[] => (text ? [[text, 2]] : [])));
    }
    // Only the nearest text can count as part of a name. The rest must be the whole of it.
    const nearby = [
      ...nearbyText(native ?? element, 1),
      ...nearbyText(element, 3).slice(native ? 0 : 1),
    ];
    names.push(...nearby.map((text, at): Name => [text, at || isLabelled ? 38 : 4]));
    names.push([columnHeading(element), 4]);
  }
  for (const part of parts) {
    names.push([placeholderOf(part), 3], [part.getAttribute("title") ?? "", 5]);
    const codes = [part.getAttribute("name"), part.id].map((code) =>
      code?.replace(/([a-z])([A-Z])/g, "$1 $2"),
    );
    names.push(...codes.map((code): Name => [code ?? "", 36]));
  }
  return names.filter(([text]) => text);
}
