// A document's fields, with their names, values and states.
import type { Usable } from "../../common/contracts";
import { isShown, parentOf } from "../dom";
import { own } from "../own";
import { refOf } from "../refs";
import { ariaLabels, columnHeading, wrappersOf, writtenLabels } from "../resolve/captions";
import { type FormField, faceOf, findFields, type Name, namesOf } from "../resolve/fields";
import * as kinds from "../resolve/kinds";
import { labelled, Scan } from "../resolve/scan";
import { statesOf, unseenName } from "./controls";
import { secrecyOf } from "./secrets";

const NATIVE = "input, select, textarea";
const MAY_BE_FIELD = `${NATIVE}, [role], [contenteditable], [aria-haspopup], [tabindex]`;
const PLAIN = `:is(${NATIVE}):not([aria-hidden=true], [role], [aria-autocomplete], [type=range])`;
const NOT_FILLED_IN = /^(hidden|button|submit|reset|image)$/;
const TELLING_TYPES = /^(date|datetime-local|month|week|time|number|color)$/;
const SMALLEST_PLAIN = 8;
const NARROWEST_BOX = 20;
const NAME_IN_CODE = 36;
const CLEARLY_SHOWN = { opacityProperty: true, visibilityProperty: true };

interface Sighted {
  field: FormField;
  usable: Usable;
  /** The text that is drawn inside it. */
  text: string;
  isInTable: boolean;
}

export class Fields {
  /** By the element that a person would aim at. */
  readonly byFace = new Map<Element, FormField>();
  /** For each element, what could be seen of its label. */
  private readonly labels = new Map<Element | null, string>();
  private readonly scans = new Map<Node, Scan>();
  private readonly sighted: Sighted[] = [];

  /** Working out widgets is slow, so fields that are plain to see are kept out of it. */
  findUnder(root: Document | ShadowRoot): void {
    const scan = new Scan([], []);
    for (const element of root.querySelectorAll(MAY_BE_FIELD)) {
      const type = element instanceof HTMLInputElement ? element.type : "";
      if (NOT_FILLED_IN.test(type)) continue;
      if (type === "file") this.byFace.set(faceOf(element) ?? element, { element });
      else if (isPlain(element)) this.byFace.set(element, { element });
      else if (own(element).matches(kinds.FIELD) && isInShownPart(element))
        scan.tagged.push(element);
    }
    const hasWidgets = scan.tagged.length > 0;
    for (const label of root.querySelectorAll("label")) scan.tagged.push(label);
    this.scans.set(root, scan);
    for (const field of hasWidgets ? findFields(scan) : []) {
      const face = choiceAround(field.element) ?? faceOf(field.element, scan) ?? field.element;
      this.byFace.set(this.byFace.has(face) ? field.element : face, field);
    }
  }

  get count(): number {
    return this.sighted.length;
  }

  noteLabel(label: Element, text: string): void {
    const owner = text ? labelled(label as HTMLLabelElement) : null;
    if (!this.labels.has(owner)) this.labels.set(owner, text);
  }

  /** The rest is filled in by `describe`, once every label has been seen. */
  note(field: FormField, text: string, isInTable: boolean): Usable {
    const usable: Usable = [refOf(field.element), roleOf(field), ""];
    this.sighted.push({ field, usable, text, isInTable });
    return usable;
  }

  describe(): void {
    for (const sighted of this.sighted) {
      const { field, usable } = sighted;
      const part = field.native ?? field.element;
      const name = this.nameOf(sighted);
      const value = shownValue(sighted);
      const secrecy = /textbox|dropdown/.test(usable[1]) ? secrecyOf(part, name, value) : null;
      const states = [...fieldStates(field, usable[1]), statesOf(field.element)];
      if (secrecy)
        states.unshift(secrecy === "password" ? "password" : "private", value && "filled");
      // The browser's message may quote the value, or give its length.
      const problem = !secrecy && part.matches(":user-invalid");
      const hint = problem ? (part as HTMLInputElement).validationMessage : !value && hintOf(part);
      usable.splice(
        2,
        1,
        name,
        "",
        states.filter(Boolean).join(" "),
        secrecy ? "" : value,
        hint && hint !== name ? hint : "",
        part instanceof HTMLSelectElement ? optionsOf(part) : [],
        secrecy === "password",
      );
    }
  }

  private nameOf({ field, usable, text, isInTable }: Sighted): string {
    const { element, native } = field;
    const label = this.labels.get(element) ?? (native && this.labels.get(native));
    if (label) return label;
    if (text && /checkbox|radio/.test(usable[1])) return text;
    const quick = isInTable && (ariaLabels(element)[0] || columnHeading(element));
    if (quick || (isInTable && usable[1] === "checkbox")) return unseenName(quick || "");
    const scan = this.scans.get(element.getRootNode()) ?? new Scan([], []);
    // A placeholder is told anyway, as a hint.
    const placeholder = element.getAttribute("placeholder");
    // Looking around a field for a name is slow, and finds none better than one that is stated.
    const [stated] = native ? [] : [...writtenLabels(element, scan), ...ariaLabels(element)];
    if (stated && stated !== text && stated !== placeholder) return unseenName(stated);
    const names = namesOf(field, scan).filter(([name]) => name !== text);
    const rank = ([name, penalty]: Name) =>
      penalty + (name === placeholder ? 2 : 0) + (penalty === NAME_IN_CODE && text ? 10 : 0);
    return unseenName(names.sort((one, other) => rank(one) - rank(other))[0]?.[0] ?? "");
  }
}

/** Pages hide these and draw their own, which still work through them. */
export function isDrawnByOthers({ element }: FormField): boolean {
  return element.matches(
    "[type=file], [type=checkbox], [type=radio], [type=range], [role=combobox]",
  );
}

/** A searchable list draws its choice beside or under the box that takes the keys. */
function choiceAround(input: Element): Element | undefined {
  if (!input.matches("input[role=combobox]")) return undefined;
  const [inner, outer] = wrappersOf(input);
  const isOverlaid = inner && getComputedStyle(inner).position === "absolute";
  return input.clientWidth <= NARROWEST_BOX || isOverlaid
    ? [inner, outer].find((box) => box?.textContent.trim() && !box.querySelector("label"))
    : undefined;
}

function isPlain(element: Element): boolean {
  if (!own(element).matches(PLAIN) || !element.checkVisibility(CLEARLY_SHOWN)) return false;
  if (element instanceof HTMLInputElement) return true;
  const { width, height, right } = element.getBoundingClientRect();
  return Math.min(width, height, right) >= SMALLEST_PLAIN;
}

function isInShownPart(element: Element): boolean {
  const parent = parentOf(element);
  return [element, parent, parent && parentOf(parent)].some((one) => one && isShown(one));
}

function roleOf({ element, native }: FormField): string {
  if (element instanceof HTMLInputElement && !native && !element.role) {
    if (element.type === "range") return "slider";
    return /^(checkbox|radio|file)$/.test(element.type) ? element.type : "textbox";
  }
  if (element.matches(kinds.RADIO)) return "radio";
  if (element.matches(kinds.CHECKBOX)) return "checkbox";
  if (element.matches(kinds.SLIDER)) return "slider";
  return element.matches(kinds.DROPDOWN) || native?.matches("select") ? "dropdown" : "textbox";
}

function shownValue({ field: { element, native }, usable, text }: Sighted): string {
  if (/checkbox|radio/.test(usable[1])) return "";
  const part = native instanceof HTMLSelectElement ? native : element;
  if (part instanceof HTMLSelectElement) {
    return Array.from(part.selectedOptions, (one) => (one.value ? one.label : "")).join(", ");
  }
  if (part instanceof HTMLInputElement && part.type === "file") {
    return Array.from(part.files ?? [], (file) => file.name).join(", ");
  }
  const stated = part.ariaValueText ?? part.ariaValueNow;
  if (!(part instanceof HTMLInputElement || part instanceof HTMLTextAreaElement)) {
    return stated ?? text;
  }
  return part.value || text;
}

function optionsOf(select: HTMLSelectElement): string[] {
  const labels: string[] = [];
  for (let at = 0, option = select[0]; option; option = select[++at]) {
    const { label, disabled, hidden } = option as HTMLOptionElement;
    if (label && !disabled && !hidden) labels.push(label);
  }
  return labels;
}

function hintOf(field: Element): string {
  return unseenName(field.getAttribute("placeholder") ?? "");
}

function fieldStates({ element, native }: FormField, role: string): string[] {
  const part = native ?? element;
  const { type = "", required, readOnly, multiple } = part as HTMLInputElement;
  const states: string[] = [];
  if (role === "checkbox" || role === "radio") {
    if (kinds.isChecked(element)) states.push("ticked");
  } else if (TELLING_TYPES.test(type)) states.push(type);
  else if (type === "textarea" || (element as HTMLElement).isContentEditable)
    states.push("multiline");
  if (multiple) states.push("multiple");
  if (required || element.ariaRequired === "true") states.push("required");
  if (readOnly && role === "textbox") states.push("read-only");
  if (part.matches(":user-invalid, [aria-invalid=true], .is-invalid")) states.push("invalid");
  return states;
}
