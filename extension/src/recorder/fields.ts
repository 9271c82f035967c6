// The field that an element is part of, and what it holds.
import type { Changed, TouchedField } from "../common/contracts";
import { closest, findIn, holds, isInSight, outwards, shadowOf } from "../page/dom";
import { wrappersOf } from "../page/resolve/captions";
import { type FormField, findFields, namesOf } from "../page/resolve/fields";
import { findGroups } from "../page/resolve/groups";
import * as kinds from "../page/resolve/kinds";
import { labelled, Scan } from "../page/resolve/scan";
import { visibleText } from "../page/text";
import { outbox, pinned } from "./outbox";
import { type Print, printsOf, secretNamed } from "./prints";
import { codeBoxes, secretIn } from "./secrets";

const NEIGHBOURHOOD = 6;
const TALLEST_WIDGET = 120;
const LONGEST_VALUE = 100_000;
const MOST_LINES = 20;

export interface Known extends FormField {
  facts: TouchedField;
  names: string[];
}

export interface Reading extends Pick<Changed, "value" | "shown" | "secret"> {
  prints?: Print[];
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
  const own = fields.findLast((one) => holds(one.element, part) || one.native === part);
  if (own) return [own, true];
  if (part.matches(`${kinds.TYPED}, input:is(${kinds.CHECKABLE})`))
    return [{ element: part }, true];
  const isFrame = (wrapper: Element) =>
    holds(wrapper, part) && wrapper.getBoundingClientRect().height < TALLEST_WIDGET;
  const near = fields.find(
    (one) =>
      !one.element.matches(kinds.CHECKABLE) &&
      [...framesOf(one), ...(holds(part, one.element) ? [part] : [])].some(isFrame),
  );
  return near && [near, kindOf(near) === "scale" && !closest(part, kinds.CONTROL)];
}

function framesOf({ element }: FormField): Element[] {
  return wrappersOf(element).slice(0, 4);
}

/** A field is pinned when it is first touched, as its looks then change with its value. */
export function know(field: FormField): Known {
  const { element } = field;
  const earlier = known.get(element);
  const scan = new Scan([]);
  const names = namesOf(field, scan)
    .filter(([, penalty]) => penalty <= 36)
    .map(([text]) => text);
  const group = groupOf(element, scan);
  const before = group?.members?.map((member) => known.get(member)).find(Boolean) ?? earlier;
  const facts = {
    id: before?.facts.id ?? Math.floor(Math.random() * 2 ** 48),
    target: pinned(group?.element ?? element),
    kind: group && element.matches(kinds.RADIO) ? "select" : kindOf(field),
  } as const;
  // A page may use the same box for another question, but not while its name stays the same.
  const isSame = before && (group || before.names[0] === names[0] || facts.kind === "list");
  const id = before && !isSame ? facts.id + 1 : facts.id;
  const one = { ...field, names, facts: isSame ? before.facts : { ...facts, id } };
  known.set(element, one);
  return one;
}

/** Radio buttons, and the boxes of a code, are set as one field. */
function groupOf(element: Element, scan: Scan): FormField | undefined {
  if (!element.matches(kinds.RADIO) && !codeBoxes(element)) return undefined;
  const kind = element.matches(kinds.RADIO) ? kinds.RADIO : kinds.TEXT_BOX;
  return findGroups(findFields(scan, kind), scan).find(({ members }) => members?.includes(element));
}

function kindOf({ element, native }: FormField): TouchedField["kind"] {
  if (element.matches(kinds.CHECKABLE)) return "state";
  if (element.matches("select")) return "select";
  if (element.matches(`${kinds.SLIDER}, [type=color], [aria-valuenow]:not(input)`)) return "scale";
  if (native?.matches("select") || element.matches(`${kinds.DROPDOWN}, ${kinds.OPENER}`))
    return "list";
  return element.matches("input") ? "text" : "lines";
}

export function read(field: Known, isTyped: boolean): Reading {
  const { element, native, names, facts } = field;
  if (facts.kind === "state") return { value: kinds.isChecked(element) };
  if (element.matches(kinds.RADIO)) return { value: names[0] ?? "" };
  const select = [element, native].find((part) => part instanceof HTMLSelectElement);
  const text = textOf(field).slice(0, LONGEST_VALUE);
  const secret =
    element.matches(kinds.TYPED) &&
    (secretNamed(text, outbox.prints) ?? secretIn(element, names, text));
  if (secret) return { secret, prints: printsOf(secret, text) };
  if (select && (select === element || !isTyped))
    return { value: Array.from(select.selectedOptions, ({ label }) => label) };
  return { value: text, shown: isTyped || facts.kind === "lines" ? [] : shownAround(field) };
}

function textOf({ element, facts }: Known): string {
  const boxes = codeBoxes(element);
  if (boxes) return boxes.map(({ value }) => value).join("");
  if (element.matches("input, textarea")) return (element as HTMLInputElement).value;
  if (facts.kind === "scale") return `${Number(element.ariaValueNow)}`;
  if (facts.kind === "list") return "";
  // Unlike `visibleText`, this keeps a code editor's indents.
  // biome-ignore lint/performance/useDomNodeTextContent: the line breaks are part of the value
  const drawn = (part: Element) => (part as HTMLElement).innerText.replace(/\n$/, "");
  const hint = element.querySelector("[class*=placeholder i], [data-slate-placeholder]");
  const isLines = Array.from(element.childNodes).every(
    (node) => node instanceof Element && !getComputedStyle(node).display.startsWith("inline"),
  );
  const text = isLines ? Array.from(element.children, drawn).join("\n") : drawn(element);
  return text === hint?.textContent ? "" : text.replaceAll("\u00a0", " ").replace(/[\ufeff]/g, "");
}

function shownAround(field: Known): string[] {
  const boxes = [field.element, ...framesOf(field)];
  const closed = boxes.findLast((box) => !findIn(box, kinds.OPTION).some(isInSight));
  const lines = closed ? visibleText(closed).split("\n").filter(Boolean) : [];
  return lines.slice(0, MOST_LINES).map((line) => line.slice(0, 200));
}
