// What a person who touched an element would say that they had touched.
import type { Role } from "../../common/protocol";
import { closest, findIn, holds, isInSight, outwards, parentOf, shadowOf } from "../dom";
import { passesForAField, unmarkedDropdowns } from "../resolve/candidates";
import { captionText, wrappersOf } from "../resolve/captions";
import { controlNames } from "../resolve/controls";
import { type FormField, findFields } from "../resolve/fields";
import { findGroups } from "../resolve/groups";
import * as kinds from "../resolve/kinds";
import { canStandFor, clipped } from "../resolve/meaning";
import { hasPhrase } from "../resolve/row-names";
import { cellsOf } from "../resolve/rows";
import { labelled, Scan } from "../resolve/scan";
import { labelsOf } from "../resolve/search";

export interface Subject extends FormField {
  name?: string;
  role?: Role;
}

const INTERACTIVE = `${kinds.FIELD}, ${kinds.FILE_FIELD}, ${kinds.CONTROL}`;
const FIELD_ROLES: Role[] = ["radio", "checkbox", "dropdown", "slider", "spinner", "textbox"];
const OTHER_ROLES: Role[] = ["tab", "button", "link", "heading", "image"];
const WIDGET_DEPTH = 4;

export function subjectOf(touched: Element, sentence: string, page: Scan): Subject {
  const core = coreOf(touched);
  const field = fieldAt(core);
  if (field) {
    const { element, native, members } = field;
    const has = (role: Role) =>
      [element, native].some((part) => part?.matches(kinds.SELECTORS[role]));
    const isPlain = members || element.matches("[type=file], [type=color]");
    const role = isPlain ? "field" : (FIELD_ROLES.find(has) ?? "dropdown");
    return { ...field, role, name: clipped(labelsOf(field, page)[0]?.[0] ?? "") || undefined };
  }
  const [element, name] = nameOf(core, sentence);
  const role = element.matches(kinds.OPTION)
    ? element.matches("[role=option]")
      ? "option"
      : "menuitem"
    : OTHER_ROLES.find((one) => element.matches(kinds.SELECTORS[one]));
  return { element, role, name: clipped(name) || undefined };
}

/** From an icon to its button, a label to its field, and a component to the control inside it. */
function coreOf(touched: Element): Element {
  const outer = closest(touched, `${INTERACTIVE}, label`);
  const owner = outer instanceof HTMLLabelElement ? labelled(outer) : outer;
  if (owner) return owner;
  const inner = shadowOf(touched)
    ? findIn(touched, INTERACTIVE).filter((one) => !one.matches(kinds.OPTION))
    : [];
  return (
    (inner.length === 1 ? inner[0] : inner.find(isInSight)) ?? closest(touched, "svg") ?? touched
  );
}

function fieldAt(core: Element): FormField | undefined {
  if (core.matches(kinds.FILE_FIELD)) return { element: core };
  const isField = core.matches(kinds.FIELD);
  if (!isField && core.matches(kinds.TOGGLE) && passesForAField(core)) return { element: core };
  if (
    !isField &&
    core.matches(`${kinds.CONTROL}, ${kinds.HEADING}`) &&
    !core.matches("[aria-expanded]")
  )
    return undefined;
  // A field in sight keeps its hidden input within its own wrappers, so its form is not searched.
  const own = isField && isInSight(core) ? wrappersOf(core) : [];
  const around = (own.length ? own : [...outwards(parentOf(core))]).slice(0, WIDGET_DEPTH);
  const box = around.find((at) => at.matches(`${kinds.ROW}, form, body`)) ?? around.at(-1) ?? core;
  const scan = new Scan([], [box, shadowOf(box) ?? []].flat());
  const fields = findFields(scan, `${kinds.FIELD}, :is(${kinds.OPENER}):not(${kinds.CONTROL})`);
  const itself = fields.find(({ element, native }) => element === core || native === core);
  if (itself || (core.matches(kinds.CONTROL) && !isField)) return itself;
  if (core.matches("fieldset, [role=radiogroup], [role=group]"))
    return findGroups(fields, scan).find(({ element }) => holds(core, element));
  // The face of a dropdown or a styled checkbox is drawn around its input, or beside it.
  const isItsFace = ({ element }: FormField) =>
    holds(element, core) ||
    (holds(core, element) &&
      (isField || wrappersOf(element).slice(0, WIDGET_DEPTH).includes(core))) ||
    (element.matches(`input:is(${kinds.DROPDOWN}, ${kinds.CHECKABLE})`) &&
      wrappersOf(element)
        .slice(0, element.matches(kinds.CHECKABLE) ? 1 : 3)
        .some((wrapper) => holds(wrapper, core)));
  return (
    fields.find(isItsFace) ??
    (isField
      ? { element: core }
      : unmarkedDropdowns(scan).find(
          ({ element }) => holds(element, core) && !element.matches(kinds.CONTROL),
        ))
  );
}

/** A card goes by one of its lines, and a button by what is written on it. */
function nameOf(core: Element, sentence: string): [Element, string] {
  const lines = cellsOf(core);
  const line =
    lines.find(({ text }) => hasPhrase(sentence, text)) ??
    lines.find(({ holder }) => closest(holder, kinds.HEADING)) ??
    lines[0];
  if (!core.matches(kinds.CONTROL))
    return line
      ? [line.holder, captionText(line.holder)]
      : [core, core.ariaLabel || core.getAttribute("alt") || core.getAttribute("title") || ""];
  const isCard =
    lines.length > 1 &&
    line &&
    line.holder !== core &&
    !getComputedStyle(line.holder).display.startsWith("inline");
  const written = captionText(core);
  const spoken =
    core.ariaLabel || !/\p{L}{2}/u.test(written) ? controlNames(core)[0]?.[0] : undefined;
  const name = isCard ? captionText(line.holder) : spoken;
  return [core, name && canStandFor(name, written) ? name : written];
}
