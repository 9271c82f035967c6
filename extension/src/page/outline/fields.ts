// A document's fields, with their names, values and states.
import type { Usable } from "../../common/contracts";
import { isShown, parentOf } from "../dom";
import { refOf } from "../refs";
import { ariaLabels, columnHeading, wrappersOf } from "../resolve/captions";
import { type FormField, faceOf, findFields, namesOf } from "../resolve/fields";
import * as kinds from "../resolve/kinds";
import { Scan } from "../resolve/scan";
import { visibleText } from "../text";
import { statesOf, unseenName } from "./controls";
import { secrecyOf } from "./secrets";

const NATIVE = "input, select, textarea";
const MAY_BE_FIELD = `${NATIVE}, [role], [contenteditable], [aria-haspopup], [tabindex]`;
const NOT_FILLED_IN = /^(hidden|button|submit|reset|image)$/;
const TELLING_TYPES = /^(date|datetime-local|month|week|time|number|color)$/;
const SMALLEST_PLAIN = 8;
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
  /** What could be seen of each label. */
  readonly labels = new Map<Element, string>();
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
      else if (element.matches(kinds.FIELD) && isInShownPart(element)) scan.tagged.push(element);
    }
    for (const label of root.querySelectorAll("label")) scan.tagged.push(label);
    this.scans.set(root, scan);
    for (const field of findFields(scan)) {
      const face = faceOf(field.element, scan) ?? field.element;
      this.byFace.set(this.byFace.has(face) ? field.element : face, field);
    }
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
      const value = shownValue(sighted, name);
      const secrecy = /textbox|dropdown/.test(usable[1]) ? secrecyOf(part, name, value) : null;
      const states = [...fieldStates(field, usable[1]), statesOf(field.element)];
      if (secrecy)
        states.unshift(secrecy === "password" ? "password" : "private", value && "filled");
      // The browser's message may quote the value, or give its length.
      const problem = !secrecy && part.matches(":user-invalid");
      const hint = problem ? (part as HTMLInputElement).validationMessage : !value && hintOf(part);
      const options = part instanceof HTMLSelectElement ? Array.from(part.options) : [];
      usable.splice(
        2,
        1,
        name,
        "",
        states.filter(Boolean).join(" "),
        secrecy ? "" : value.toWellFormed(),
        hint && hint !== name ? hint.toWellFormed() : "",
        options.flatMap((one) =>
          one.disabled || one.hidden ? [] : one.label.toWellFormed() || [],
        ),
        secrecy === "password",
      );
    }
  }

  private nameOf({ field, usable, text, isInTable }: Sighted): string {
    const { element, native } = field;
    const scan = this.scans.get(element.getRootNode()) ?? new Scan([], []);
    for (const part of native ? [element, native] : [element]) {
      for (const label of scan.labelsOf(part)) {
        const seen = this.labels.get(label);
        if (seen) return seen;
      }
    }
    if (text && /checkbox|radio/.test(usable[1])) return text;
    const quick = isInTable && (ariaLabels(element)[0] || columnHeading(element));
    if (quick || (isInTable && usable[1] === "checkbox")) return unseenName(quick || "");
    const names = namesOf(field, scan).filter(([name]) => name !== text);
    return unseenName(names.sort((one, other) => one[1] - other[1])[0]?.[0] ?? "");
  }
}

function isPlain(element: Element): boolean {
  if (!element.matches(NATIVE) || element.ariaHidden === "true") return false;
  const { width, height, right } = element.getBoundingClientRect();
  return Math.min(width, height, right) >= SMALLEST_PLAIN && element.checkVisibility(CLEARLY_SHOWN);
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

function shownValue({ field: { element, native }, usable, text }: Sighted, name: string): string {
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
  if (part.value || usable[1] !== "dropdown") return part.value;
  // A searchable list draws its choice beside the box that takes the keys.
  const drawn = wrappersOf(part)
    .slice(0, 2)
    .map((wrapper) => visibleText(wrapper))
    .find(Boolean);
  return drawn && !drawn.includes(name) ? unseenName(drawn) : "";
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
