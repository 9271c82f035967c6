// How well each candidate fits a description.
import type { Target } from "../../common/contracts";
import { best, EQUIVALENT, fold, likenessTo, PART, SAME } from "../../common/likeness";
import type { Purpose, Query } from "../../common/page-api";
import { isInSight } from "../dom";
import type { Candidate } from "./candidates";
import { sectionOf } from "./captions";
import { type FormField, faceOf, type Name } from "./fields";
import * as kinds from "./kinds";

export interface Match extends FormField {
  name: string;
  score: number;
  /** It was pinned under another name. */
  isRenamed?: boolean;
  /** It fits a pinned target's description, but so did another, and the marks do not tell. */
  isDoubtful?: boolean;
}

/** Below this, a name is too unlike, or its source too weak, to act on. */
const PASS_MARK = 40;
/** A name that costs less than this is one that the user can see. */
const SEEN = 20;
/** A user may add these to a field's label without meaning another field. */
const GENERIC = /\b(code|number|text|field|box|input|editor|value|area|date|option)\b/g;
/** "Delete" may mean "Delete photo". It never means these, unless they are said. */
const WIDENS =
  /\b(delete|close|remove|erase|cancel)\b.*\baccount|\ball\b(?! cookies)|every(thing|one)|\blater\b|\bdraft\b/i;
const UNDER_WAY = /ing\b|\.\.\.|…/i;

export function scored(all: Candidate[], query: Query): Match[] {
  const { target, purpose } = query;
  const fitOf = fitter(query);
  const matches = new Map<Element, Match>();
  for (const candidate of all) {
    const { element, names, members } = candidate;
    const misfit = misfitOf(candidate, target, purpose);
    const [[name], fit] = best(names, (one) => fitOf(one, element, misfit));
    const score = Math.max(fit, target.name || misfit || candidate.isOfAnyKind ? 0 : SAME);
    if (score < PASS_MARK || score <= (matches.get(element)?.score ?? 0)) continue;
    const isThere =
      purpose === "file" ||
      members ||
      (element.matches(kinds.FIELD) ? faceOf(element) : isInSight(element));
    const called = [name, ...names].find((one) => one && one[1] < SEEN) ?? name;
    if (isThere)
      matches.set(element, {
        element,
        native: candidate.native,
        members,
        name: called?.[0] ?? "",
        score,
      });
  }
  return [...matches.values()];
}

function fitter({ target: { name, literal }, purpose }: Query) {
  const [byName, byLiteral] = [name, literal].map((words) => (words ? likenessTo(words) : () => 0));
  return ([text, penalty]: Name, element: Element, misfit: number): number => {
    const cost = purpose === "see" ? Math.min(penalty, 10) : penalty;
    // A name that is the whole description outranks every reading of its parts.
    const whole = byLiteral?.(text) ?? 0;
    if (whole >= SAME && cost <= 10) return whole + 20 - cost;
    const fit =
      byName?.(text) ||
      (name && purpose === "field" && cost < 10 ? inContext(name, text, element) : 0);
    // "Getting ready…" is not the "Ready" that is being waited for.
    const isPremature =
      purpose === "see" && fit < SAME && /\.\.\.|…/.test(text) && !UNDER_WAY.test(name ?? "");
    const isWider =
      purpose === "click" && fit < EQUIVALENT && WIDENS.test(text) && !WIDENS.test(name ?? "");
    const isLogin =
      purpose === "field" &&
      /^user ?name$/i.test(name ?? "") &&
      /^(e-?mail( address)?|login|user|account)\W*$/i.test(text);
    if (isLogin && !fit) return PART - cost;
    return isPremature || isWider ? 0 : fit - cost - misfit;
  };
}

/** "Billing city" fits the City field under Billing, and "promo code" the one labelled Promo. */
function inContext(wanted: string, label: string, field: Element): number {
  const [words, own] = [` ${fold(wanted)} `, ` ${fold(label)} `];
  if (!own.trim() || !words.includes(own)) return 0;
  const extra = words.replace(own, " ").replace(GENERIC, "").trim();
  if (!extra) return PART + 10;
  return likenessTo(extra)(sectionOf(field)) >= PART ? PART + 12 : 0;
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
  const isFieldWanted = kinds.isFieldRole(role) && role !== "option" && role !== "dropdown";
  return name && (purpose !== "click" || !isFieldWanted || element.matches(kinds.FIELD)) ? 8 : 100;
}
