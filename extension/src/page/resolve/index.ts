// The one resolver: from a description to the elements that fit it best.
import type { Target } from "../../common/contracts";
import { best, fold, type Likeness, likenessTo, PART, SAME } from "../../common/likeness";
import type { Purpose, Query } from "../../common/page-api";
import { StepError } from "../../common/protocol";
import { quoted } from "../../common/wording";
import { closest, holds, inPageOrder, isInSight, isShown } from "../dom";
import { captionText, sectionOf, wrappersOf } from "./captions";
import { controlNames, controlsSaying, iconsNamed, listItems } from "./controls";
import { type FormField, faceOf, findFields, findGroups, type Name, namesOf } from "./fields";
import * as kinds from "./kinds";
import type { Scan } from "./scan";
import { inScope } from "./scopes";

export interface Match extends FormField {
  name: string;
  score: number;
}

interface Candidate extends FormField {
  names: Name[];
}

/** Below this, a name is too unlike, or its source too weak, to act on. */
const PASS_MARK = 40;
const FIELD_ROLES = /field|box|dropdown|radio|slider|spinner|option/;
/** A user may add these to a field's label without meaning another field. */
const GENERIC = /\b(code|number|text|field|box|input|editor|value|area|date|option)\b/g;

/** The best matches, in page order, and those of the frames that lie in the target's scope. */
export function resolve(query: Query, frames: Element[], scan: Scan): [Match[], Set<Element>] {
  const { target } = query;
  const look = (isThorough: boolean): [Match[], Set<Element>] => {
    const matches = scored(candidates(query, scan, isThorough), query);
    if (!target.within) return [matches, new Set()];
    const inside = inScope(
      [...matches.map(({ element }) => element), ...frames],
      target.within,
      scan,
    );
    return [matches.filter(({ element }) => inside.has(element)), inside];
  };
  let [matches, inside] = look(false);
  const isClickable =
    query.purpose === "click" || query.purpose === "see" || query.purpose === "download";
  if (isClickable && target.name && !matches.some(({ score }) => score >= SAME))
    [matches, inside] = look(true);
  return [leaders(matches, query), inside];
}

function candidates({ target, purpose }: Query, scan: Scan, isThorough: boolean): Candidate[] {
  const { name, role, selector } = target;
  const named = (fields: FormField[], penalty = 0) =>
    fields.map(
      (field): Candidate => ({
        ...field,
        names: namesOf(field, scan).map(([text, cost]) => [text, cost + penalty]),
      }),
    );
  const controls = (elements: Element[]) =>
    elements.map((element): Candidate => ({ element, names: controlNames(element) }));
  if (selector) return controls(selected(selector, scan));
  switch (purpose) {
    case "field": {
      const fields = findFields(scan, `${kinds.FIELD}, ${kinds.OPENER}`);
      const isSingle = ({ element }: FormField) =>
        !element.matches(name ? kinds.RADIO : kinds.CHECKABLE);
      return named([...fields.filter(isSingle), ...(name ? findGroups(fields, scan) : [])]);
    }
    case "switch":
      return named(findFields(scan, kinds.CHECKABLE));
    case "option": {
      const lists = findFields(scan, "select").flatMap(({ element, native }) =>
        Array.from(
          ((native ?? element) as HTMLSelectElement).options,
          (option): Candidate => ({ element, native, names: [[option.label, 1]] }),
        ),
      );
      const others = controlsSaying(name ?? "", scan).map(
        ({ element, names }): Candidate => ({
          element,
          names: names.map(([text, cost]) => [
            text,
            cost + (element.matches(kinds.OPTION) ? 0 : 10),
          ]),
        }),
      );
      return [...named(findFields(scan, kinds.CHECKABLE)), ...lists, ...others];
    }
    case "file":
      return fileTakers(name, scan);
    default: {
      if (!name && role === "item") return controls(listItems(scan));
      const isField = !!role && FIELD_ROLES.test(role);
      if (!name)
        return isField
          ? named(findFields(scan, kinds.SELECTORS[role]))
          : controls(scan.all(kinds.SELECTORS[role ?? "link"]));
      const texts = [name, target.literal].flatMap((words) =>
        words ? controlsSaying(words, scan) : [],
      );
      if (!isThorough && !isField) return texts;
      const all = isThorough
        ? [...controls(scan.all(kinds.CONTROL)), ...iconsNamed(name, scan)]
        : [];
      return [
        ...texts,
        ...all,
        ...(purpose === "download" ? [] : named(findFields(scan), isField ? 0 : 6)),
      ];
    }
  }
}

function selected(selector: string, scan: Scan): Element[] {
  try {
    return scan.all(selector);
  } catch {
    throw new StepError("unavailable", `${quoted(selector)} is not a valid CSS selector.`);
  }
}

/** File inputs, which are usually hidden behind a button, and zones that ask for a drop. */
function fileTakers(name: string | null | undefined, scan: Scan): Candidate[] {
  const inputs = scan.all(kinds.FILE_FIELD).flatMap((element): Candidate[] => {
    const wrappers = wrappersOf(element).filter(
      (box) => box.querySelectorAll(kinds.FILE_FIELD).length === 1,
    );
    const names = [
      ...namesOf({ element }, scan),
      ...wrappers.map((box): Name => [captionText(box), 8]),
    ];
    return faceOf(element, scan) || (element.parentElement && isShown(element.parentElement))
      ? [{ element, names }]
      : [];
  });
  const zones = [...scan.saying("drop"), ...scan.marked("drop", ["class", "id", "aria-label"])]
    .filter((zone) =>
      /\bdrop ?(zone|area|target|here|files?|your|a|an|it|them|or)?\b/i.test(
        `${captionText(zone)} ${zone.className} ${zone.id} ${zone.ariaLabel}`.replace(
          /drop.?down/gi,
          "",
        ),
      ),
    )
    .filter(
      (zone) =>
        isInSight(zone) &&
        !inputs.some(
          ({ element }) =>
            holds(zone, element) ||
            wrappersOf(element)
              .slice(0, 2)
              .some((box) => holds(box, zone)),
        ),
    );
  const namesOfZone = (element: Element): Name[] => [
    [captionText(element), 8],
    ...namesOf({ element }, scan),
    [sectionOf(element), 10],
  ];
  return name || !inputs.length
    ? [...inputs, ...zones.map((element) => ({ element, names: namesOfZone(element) }))]
    : inputs;
}

function scored(all: Candidate[], { target, purpose }: Query): Match[] {
  const likeness = target.name ? likenessTo(target.name) : undefined;
  const literal = target.literal ? likenessTo(target.literal) : undefined;
  const matches = new Map<Element, Match>();
  for (const candidate of all) {
    const { element, names } = candidate;
    const misfit = misfitOf(candidate, target, purpose);
    const points = ([text, penalty]: Name) => {
      const cost = purpose === "see" ? Math.min(penalty, 10) : penalty;
      const asSaid = literal?.(text) ?? 0;
      const fit = likeness
        ? likeness(text) ||
          (purpose === "field" && penalty < 10 ? inContext(target.name ?? "", text, element) : 0)
        : 0;
      // A name that is the whole description outranks every reading of its parts.
      return Math.max(asSaid >= SAME && cost < 10 ? asSaid + 20 - cost : 0, fit - cost - misfit);
    };
    const [[name], fit] = best(names, points);
    const score = likeness ? fit : Math.max(fit, misfit ? 0 : SAME);
    if (score < PASS_MARK || score <= (matches.get(element)?.score ?? 0)) continue;
    const isThere =
      purpose === "file" ||
      candidate.members ||
      (element.matches(kinds.FIELD) ? faceOf(element) : isInSight(element));
    const called =
      name && name[1] < 20 ? name : (names.find(([, penalty]) => penalty < 20) ?? name);
    if (isThere) matches.set(element, { ...candidate, name: called?.[0] ?? "", score });
  }
  return [...matches.values()];
}

/** "Billing city" fits the City field under Billing, and "promo code" the one labelled Promo. */
function inContext(wanted: string, label: string, field: Element): number {
  const [words, own] = [` ${fold(wanted)} `, ` ${fold(label)} `];
  if (!own.trim() || !words.includes(own)) return 0;
  const extra = words.replace(own, " ").replace(GENERIC, "").trim();
  if (!extra) return PART + 10;
  const fitsSection: Likeness = likenessTo(extra);
  return fitsSection(sectionOf(field)) >= PART ? PART + 12 : 0;
}

/** The points lost for not being of the kind that was named. People mix up links and buttons. */
function misfitOf(
  { element, native, members }: Candidate,
  { role, name, selector }: Target,
  purpose: Purpose,
): number {
  if (!role || selector || purpose === "file" || purpose === "option") return 0;
  if (role === "searchbox" && !name)
    return kinds.isSearchBox(element) && element.matches(kinds.TYPED) ? 0 : 100;
  if (role === "item" || (role === "field" && members)) return 0;
  if ([element, native, members?.[0]].some((part) => part?.matches(kinds.SELECTORS[role])))
    return 0;
  const isFieldWanted = FIELD_ROLES.test(role) && role !== "option" && role !== "dropdown";
  return name && (purpose !== "click" || !isFieldWanted || element.matches(kinds.FIELD)) ? 8 : 100;
}

/** Ties that a person would not see as a choice are broken here. Any others stay. */
function leaders(matches: Match[], { target }: Query): Match[] {
  let [tied] = best(matches, ({ score }) => score);
  if (tied.length < 2) return tied;
  const prefer = (test: (element: Element) => unknown) => {
    const kept = tied.filter(({ element }) => test(element));
    if (kept.length) tied = kept;
  };
  const outer = new Set(
    tied
      .flatMap(({ element }) =>
        tied.length < 200
          ? tied.filter((other) => other.element !== element && holds(other.element, element))
          : [],
      )
      .map(({ element }) => element),
  );
  prefer((element) => !outer.has(element));
  prefer((element) => !closest(element, "[inert], [aria-hidden=true]"));
  prefer((element) => closest(element, ":modal, [aria-modal=true], [role=alertdialog]"));
  tied.sort((one, other) => inPageOrder(one.element, other.element));
  if (target.position) return tied;
  prefer((element) => !kinds.isDisabled(element));
  const addresses = new Set(
    tied.map(
      ({ element }) =>
        element instanceof HTMLAnchorElement &&
        /^https?:[^#]*(#.+)?$/.test(element.href) &&
        element.href,
    ),
  );
  return addresses.size === 1 && !addresses.has(false) ? tied.slice(0, 1) : tied;
}

export function describe({ element, name, members }: Match): string {
  const noun = members ? "group" : kinds.nounFor(element);
  return name ? `the ${quoted(name)} ${noun}` : `the ${noun}`;
}

/** Enough of a match's surroundings to tell it from its twins. */
export function whereabouts({ element, name }: Match): string {
  const row =
    closest(element, kinds.ROW) ??
    (element.matches(kinds.FIELD) ? undefined : element.parentElement);
  const beside = row && row.childElementCount < 20 ? captionText(row).replace(name, "").trim() : "";
  const section = beside ? "" : sectionOf(element);
  return beside ? ` beside ${quoted(beside, 40)}` : section && ` under ${quoted(section, 40)}`;
}
