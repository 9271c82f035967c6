// The field that an element is part of.
import type { Target, TouchedField } from "../common/contracts";
import { closest, holds, outwards, shadowOf } from "../page/dom";
import { unmarkedDropdowns } from "../page/resolve/candidates";
import { wrappersOf } from "../page/resolve/captions";
import { type FormField, faceOf, findFields, namesOf } from "../page/resolve/fields";
import { findGroups, groupNames } from "../page/resolve/groups";
import * as kinds from "../page/resolve/kinds";
import { labelled, Scan } from "../page/resolve/scan";
import { pinned } from "./outbox";
import { codeBoxes } from "./secrets";

const NEIGHBOURHOOD = 6;
const TALLEST_WIDGET = 120;
/** Ids and `name` attributes count, and text that is merely near does not. */
const FARTHEST_NAME = 36;
export const CODE_LINE = "[class$=_line], [class$=-line]:not([class*=current], [class*=active])";

export interface Known extends FormField {
  facts: TouchedField;
  names: string[];
}

const known = new WeakMap<Element, Known>();

/** The field that an element lies in or labels, or else the one whose frame it is part of. */
export function fieldAt(element: Element): [FormField, isOnFace: boolean] | undefined {
  const label = closest(element, "label") as HTMLLabelElement | undefined;
  const isLabel = label && !closest(element, `${kinds.FIELD}, a[href], button`);
  const part = (isLabel && labelled(label)) || element;
  const inner = closest(part, kinds.FIELD) ?? part;
  const around = [...outwards(inner)].slice(0, NEIGHBOURHOOD + 1).at(-1) ?? inner;
  const scan = new Scan([], [around, shadowOf(around) ?? []].flat());
  const fields = findFields(scan, `${kinds.FIELD}, ${kinds.OPENER}`);
  const isOwn = (one: FormField) => holds(one.element, part) || one.native === part;
  const own =
    fields.findLast(isOwn) ??
    fields.find((one) => holds(codeEditorOf(one.element) ?? one.element, part)) ??
    (closest(part, kinds.FIELD)
      ? undefined
      : unmarkedDropdowns(scan).find((one) => isOwn(one) && !one.element.matches(kinds.CONTROL)));
  if (own) return [own, true];
  if (inner.matches(`${kinds.TYPED}, ${kinds.RADIO}, ${kinds.CHECKBOX}`))
    return [{ element: inner }, true];
  const isFrame = (wrapper: Element) =>
    holds(wrapper, part) && wrapper.getBoundingClientRect().height < TALLEST_WIDGET;
  const near = fields.find(
    (one) =>
      !one.element.matches(kinds.CHECKABLE) &&
      [...framesOf(one), ...(holds(part, one.element) ? [part] : [])].some(isFrame),
  );
  return near && [near, kindOf(near) === "scale" && !closest(part, kinds.CONTROL)];
}

/** Some take their keys through a box that is too small to see, and that holds only a scrap. */
export function codeEditorOf(element: Element): Element | undefined {
  const face = element.matches("textarea") ? faceOf(element) : undefined;
  return face !== element && face?.querySelector(CODE_LINE) ? face : undefined;
}

export function framesOf({ element }: FormField): Element[] {
  return wrappersOf(element).slice(0, 4);
}

/** A field is pinned when it is first touched, as its looks then change with its value. */
export function know(field: FormField): Known {
  const { element } = field;
  const scan = new Scan([]);
  const names = namesOf(field, scan)
    .filter(([, penalty]) => penalty <= FARTHEST_NAME)
    .map(([text]) => text);
  const earlier = known.get(element);
  // A page may use the same box for another question.
  if (earlier && (earlier.names[0] === names[0] || earlier.facts.kind === "list")) return earlier;
  const group = groupOf(element, scan);
  const sibling = group?.members?.map((member) => known.get(member)).find(Boolean);
  const question = group && targetOf(group);
  const facts = {
    id: sibling?.facts.id ?? newFieldId(),
    target: question ?? pinned(element),
    kind: question && element.matches(kinds.RADIO) ? "select" : kindOf(field),
  } as const;
  const one = { ...field, names, facts };
  known.set(element, one);
  return one;
}

export function newFieldId(): number {
  return Math.floor(Math.random() * 2 ** 48);
}

/** Radio buttons, and the boxes of a code, are set as one field. */
function groupOf(element: Element, scan: Scan): FormField | undefined {
  if (!element.matches(kinds.RADIO) && !codeBoxes(element)) return undefined;
  const kind = element.matches(kinds.RADIO) ? kinds.RADIO : kinds.TEXT_BOX;
  return findGroups(findFields(scan, kind), scan).find(({ members }) => members?.includes(element));
}

/** A group with no box of its own cannot be pinned, and goes by the question before it. */
function targetOf({ element, members = [] }: FormField): Target | undefined {
  const whole = pinned(closest(element, "fieldset, [role=radiogroup], [role=group]") ?? element);
  const [name] = groupNames(element, members);
  if (!name) return undefined;
  return whole.role === "field" && whole.name === name
    ? whole
    : { name: name.slice(0, 200), role: "field", marks: { origin: window.origin } };
}

function kindOf({ element, native }: FormField): TouchedField["kind"] {
  if (element.matches(kinds.CHECKABLE)) return "state";
  if (element.matches("select")) return "select";
  if (element.matches(`${kinds.SLIDER}, [type=color], [aria-valuenow]:not(input)`)) return "scale";
  if (native?.matches("select") || element.matches(`${kinds.DROPDOWN}, ${kinds.OPENER}`))
    return "list";
  if (element.matches("input")) return "text";
  return element.matches(`${kinds.TYPED}, [role=textbox]`) ? "lines" : "list";
}
