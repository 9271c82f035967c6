// A form's fields as facts for the server, and the entries that it sends back for them.
import type { Entry, Field } from "../../common/contracts";
import type { PageApi } from "../../common/page-api";
import { StepError } from "../../common/protocol";
import { leaveEdited } from "../act/input";
import { surveyed } from "../act/survey";
import { nextTask, until } from "../changes";
import { closest, focused, holds, inPageOrder, outwards } from "../dom";
import {
  ariaLabels,
  nearbyText,
  placeholderOf,
  sectionOf,
  textBeside,
  writtenLabels,
} from "../resolve/captions";
import type { FormField } from "../resolve/fields";
import { findGroups, groupNames } from "../resolve/groups";
import * as kinds from "../resolve/kinds";
import { Scan } from "../resolve/scan";
import { setField } from ".";
import { optionsAmong, optionsOf } from "./choices";

const BANISHED_PIXELS = 2_000;
const MOST_FIELDS = 1_000;
const DEPARTURE_MS = 10_000;
const MOST_OPTIONS = 400;
const INPUT_KINDS = /^(text|email|tel|url|number|search|password|date|file)$/;
/** What a mask shows before anything is typed. */
const SKELETON = /^(\+\d{0,3})?[\s_()./-]*$|^https?:\/\/$/;

let reported: (FormField & { name: string })[] = [];

export const readFields: PageApi["readFields"] = () => {
  const scan = new Scan([]);
  const usable = surveyed.matches.filter(({ element }) => isOffered(element));
  if (usable.length > MOST_FIELDS)
    throw new StepError(
      "too_large",
      `This page has over ${MOST_FIELDS} fields; name the form to fill.`,
    );
  const radios = findGroups(
    usable.filter(({ element }) => element.matches(kinds.RADIO)),
    scan,
  ).filter(({ members }) => members?.[0]?.matches(kinds.RADIO));
  const all = [...usable.filter(({ element }) => !element.matches(kinds.RADIO)), ...radios];
  all.sort((one, other) =>
    inPageOrder(one.members?.[0] ?? one.element, other.members?.[0] ?? other.element),
  );
  const forms = new Map<Element | undefined, number>();
  const fields = all.map((field, ref): Field => {
    const part = field.members?.[0] ?? field.native ?? field.element;
    const form = (part as HTMLInputElement).form ?? closest(part, `${kinds.FORM}, ${kinds.DIALOG}`);
    if (!forms.has(form)) forms.set(form, forms.size);
    return {
      ...factsOf(field, scan),
      ref,
      form: forms.get(form) ?? 0,
      form_names: namesOfForm(form),
    };
  });
  reported = all.map((field, at) => ({
    ...field,
    name: fields[at]?.label || fields[at]?.nearby || fields[at]?.placeholder || "",
  }));
  return {
    url: location.protocol === "about:" ? document.baseURI : location.href,
    language: document.documentElement.lang,
    fields,
  };
};

function namesOfForm(form: Element | undefined): string {
  const [path] = form?.getAttribute("action")?.split(/[?#]/) ?? [];
  const names = ["name", "id", "role", "class"].map((name) => form?.getAttribute(name));
  return [...names, path?.match(/[^/]*\/?$/)?.[0]].filter(Boolean).join(" ").slice(0, 200);
}

/** Older pages put their prompt in the value, and have a handler take it out. */
function promptOf(field: Element): string {
  const prompt = field.matches("input, textarea") && (field as HTMLInputElement).defaultValue;
  const handler = ["onfocus", "onclick"].map((name) => field.getAttribute(name) ?? "").join(" ");
  return prompt &&
    /value\s*=\s*(''|"")/.test(handler) &&
    (handler.includes(prompt) || handler.includes("defaultValue"))
    ? prompt
    : "";
}

/** A honeypot may be drawn where it can be reached, and still be kept from people. */
function isOffered(element: Element): boolean {
  if (kinds.isDisabled(element) || closest(element, "[inert]")) return false;
  if (element.matches("[readonly]") && !element.matches(kinds.DROPDOWN)) return false;
  if (element.matches(`${kinds.CHECKABLE}, ${kinds.FILE_FIELD}`)) return true;
  if (element.matches("[tabindex='-1']") && closest(element, "[aria-hidden=true]")) return false;
  const { top, left } = element.getBoundingClientRect();
  return ![...outwards(element)].some((at) => {
    const style = getComputedStyle(at);
    const { opacity, filter, position, zIndex } = style;
    const isBanished =
      position === "absolute" &&
      [style.left, style.right].some((side) => Number.parseFloat(side) < -BANISHED_PIXELS);
    const isPinnedOutside =
      position === "fixed" &&
      at.scrollHeight <= at.clientHeight &&
      (top >= innerHeight || left >= innerWidth);
    const isUnseen = Number(opacity) < 0.05 && !(at === element && element.matches(kinds.DROPDOWN));
    return (
      isUnseen ||
      isBanished ||
      filter.includes("opacity(0)") ||
      isPinnedOutside ||
      (position === "absolute" && Number(zIndex) < 0)
    );
  });
}

function factsOf({ element, native, members }: FormField, scan: Scan): Omit<Field, "ref" | "form"> {
  const part = members?.[0] ?? native ?? element;
  const attribute = (name: string) => (part.getAttribute(name) ?? "").slice(0, 200);
  const labels = members
    ? groupNames(element, members)
    : [element, part].flatMap((one) => [...writtenLabels(one, scan), ...ariaLabels(one)]);
  const options = members
    ? optionsAmong(members, scan)
    : part instanceof HTMLSelectElement
      ? optionsOf(part)
      : [];
  const { maxLength = -1 } = part as HTMLInputElement;
  return {
    kind: kindOf(element, part),
    label: labels[0] ?? "",
    nearby: members ? "" : (nearbyText(part, 1)[0] ?? ""),
    following: members ? "" : (textBeside(part, "nextSibling", 1)[0] ?? ""),
    placeholder: placeholderOf(element) || promptOf(part),
    title: attribute("title"),
    section: sectionOf(part),
    name: attribute("name"),
    id: attribute("id"),
    classes: attribute("class"),
    autocomplete: attribute("autocomplete"),
    pattern: attribute("pattern"),
    max_length: maxLength < 0 ? null : maxLength,
    options: options.slice(0, MOST_OPTIONS).map(({ text }) => text),
    has_suggestions:
      element.matches("input") &&
      (element.matches("[list], [aria-autocomplete]") || !!closest(element, kinds.DROPDOWN)),
    is_required: part.matches("[required], [aria-required=true]"),
    is_filled: members ? members.some(kinds.isChecked) : isFilled(part),
    is_focused: holds(element, focused() ?? null),
  };
}

function kindOf(element: Element, part: Element): Field["kind"] {
  if (part.matches(kinds.RADIO)) return "radio";
  if (part.matches(kinds.CHECKBOX)) return "checkbox";
  if (part.matches("select")) return "select";
  if (element.matches(kinds.DROPDOWN) && !element.matches(`:is(${kinds.TEXT_BOX}):read-write`))
    return "combobox";
  if (part instanceof HTMLInputElement)
    return INPUT_KINDS.test(part.type) ? (part.type as Field["kind"]) : "other";
  return part.matches(kinds.TYPED) ? "textarea" : "other";
}

/** A list's preset choice is the page's guess, and not something that the user entered. */
function isFilled(field: Element): boolean {
  if (field.matches(kinds.CHECKABLE)) return kinds.isChecked(field);
  if (field instanceof HTMLSelectElement)
    return field.selectedIndex > 0 && !field.selectedOptions[0]?.defaultSelected;
  const text = field.matches("input, textarea")
    ? (field as HTMLInputElement).value
    : field.matches(kinds.EDITOR)
      ? field.textContent
      : "";
  return (
    !SKELETON.test(text) &&
    text !== promptOf(field) &&
    text !== field.getAttribute("placeholder") &&
    text !== field.getAttribute("title")
  );
}

/** A choice may load another page. Then no answer is given, which the caller sees as a new page. */
function watchForDeparture(): () => Promise<void> {
  const over = new AbortController();
  let departure: AbortSignal | undefined;
  navigation.addEventListener(
    "navigate",
    (event) => {
      if (!event.destination.sameDocument) departure = event.signal;
    },
    { signal: over.signal },
  );
  return async () => {
    over.abort();
    await until(() => !departure || departure.aborted, DEPARTURE_MS);
  };
}

export function passwordFields(): number[] {
  return reported.flatMap(({ element }, ref) => (kinds.isPassword(element) ? ref : []));
}

export async function setFields(entries: [number, Entry][]): Promise<(string | null)[]> {
  const checks: (string | (() => boolean))[] = [];
  const staying = watchForDeparture();
  for (const [ref, entry] of entries) {
    const field = reported[ref];
    try {
      if (!field) throw new StepError("page_changed", "The page was replaced.");
      const picks = !field.element.matches(`:is(${kinds.TYPED}):read-write`);
      checks.push((await setField({ ...field, score: 0 }, entry, picks)).stillHolds);
    } catch (error) {
      if (!(error instanceof StepError)) throw error;
      checks.push(error.message);
    }
  }
  leaveEdited();
  await nextTask();
  await staying();
  return checks.map((check) =>
    typeof check === "string" ? check : check() ? null : "The page took the value out again.",
  );
}
