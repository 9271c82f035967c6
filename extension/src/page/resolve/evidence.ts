// What a pinned target's marks say for and against an element.
import type { Marks, Scope } from "../../common/contracts";
import { closest, holds, isShown, outwards } from "../dom";
import type { Candidate } from "./candidates";
import { CONTROL, FIELD, FILE_FIELD, HEADING, ROW } from "./kinds";
import { SIGNALS, type Signal, type Signals, signalsOf, surroundingsOf } from "./marks";
import {
  areAtOdds,
  areCounterparts,
  areOnOtherSides,
  hasOtherSubject,
  haveAWordInCommon,
  isRewording,
  sameAs,
  spaced,
} from "./meaning";
import { hasCells } from "./row-names";
import { companionOf, needsItsRow } from "./rows";
import type { Search } from "./search";

/** Any field of its kind might have these, so they only bear out a name that is nearly the same. */
const WEAK: Signal[] = ["type", "placeholder", "icon"];
const TITLE = `${HEADING}, legend`;

export function languageOfPage(): string | undefined {
  return document.documentElement.lang.toLowerCase().match(/^[a-z]{2,3}/)?.[0];
}

export function agreeing(candidate: Candidate, marks: Marks): Signal[] {
  const signals = signalsOf(candidate);
  return SIGNALS.filter((signal) => marks[signal] && marks[signal] === signals[signal]);
}

export function hasSameSurroundings(candidate: Candidate, marks: Marks, search: Search): boolean {
  const now = surroundingsOf(candidate);
  const row = marks.cells && search.rowOf(candidate.element);
  return (
    (["frame", "region", "form", "heading"] as const).every(
      (key) => now[key] === (marks[key] ?? undefined),
    ) &&
    (!row || hasCells(row.cells, marks.cells ?? ""))
  );
}

/** Titles as they stand on the page now. */
export function titlesSaying(title: string, search: Search): Element[] {
  const isSame = sameAs(title);
  return search.page.all(TITLE).filter((one) => isSame(one.textContent) && isShown(one));
}

/** It has the name, but is plainly another element: the newsletter's Email, or a row's Delete. */
export function isNamesake(
  candidate: Candidate,
  marks: Marks,
  within: Scope | null | undefined,
  search: Search,
): boolean {
  const [signals, now] = [signalsOf(candidate), surroundingsOf(candidate)];
  const agreed = agreeing(candidate, marks).filter((signal) => !WEAK.includes(signal));
  const codes = (of: Signals) => spaced(`${of.field_name ?? ""} ${of.autocomplete ?? ""}`);
  // One test id may serve every row, and one dialog every question.
  if (!agreed.includes("link") && isAnothers(candidate, marks, search)) return true;
  if (isOtherDialog(marks, now.heading) || areOnOtherSides(codes(marks), codes(signals)))
    return true;
  if (agreed.some((signal) => /id|link/.test(signal))) return false;

  const heading = marks.heading ?? "";
  const isOwnHeading = !!marks.row && [heading, now.heading].includes(marks.row);
  const isMoved = !isOwnHeading && !sameAs(heading)(now.heading ?? "");
  if (isOther(marks.form, now.form) && (isMoved || within?.kind === "section")) return true;
  if (areOnOtherSides(heading, now.heading ?? "")) return true;
  if (agreed.length) return false;

  // No signal speaks for it, so it has to be where it was.
  const isNewRegion = !!now.region && now.region !== marks.region;
  if (now.frame !== (marks.frame ?? undefined)) return true;
  if (isNewRegion && (isMoved || now.region === "dialog")) return true;
  if (!isMoved || !heading) return false;
  if (isOther(marks.field_name, signals.field_name) || isOther(marks.test_id, signals.test_id))
    return true;
  const section = [...outwards(candidate.element)].find((box) => box.querySelector(TITLE));
  return titlesSaying(heading, search).some(
    (old) => !old.matches("h1") && !!section && !holds(section, old),
  );
}

function isOther(before: string | null | undefined, now: string | null | undefined): boolean {
  return !!before && !!now && before !== now;
}

function isOtherDialog({ region, heading }: Marks, now: string | null | undefined): boolean {
  return (
    region === "dialog" &&
    !!heading &&
    !!now &&
    !sameAs(heading)(now) &&
    (!haveAWordInCommon(heading, now) ||
      areAtOdds(heading.replace(/\d/g, ""), now.replace(/\d/g, "")))
  );
}

/** What was pinned belonged to no row, and this belongs to one, or stands beside another name. */
function isAnothers({ element, names }: Candidate, marks: Marks, search: Search): boolean {
  if (marks.row || !element.matches(CONTROL)) return false;
  const row = search.rowOf(element);
  if (isOther(marks.beside, companionOf(element, row))) return true;
  const isInNewRow = !marks.layout && !!row && !!closest(element, ROW);
  return isInNewRow && needsItsRow(element, names[0]?.[0] ?? "", row);
}

/** Whether an element with another name, but some of the same signals, is the one that was pinned. */
export function isRenamed(candidate: Candidate, before: string, marks: Marks): boolean {
  const { element, native = element, members, names } = candidate;
  const now = names[0]?.[0];
  const agreed = agreeing(candidate, marks);
  const isField = !!members || element.matches(`${FIELD}, ${FILE_FIELD}`) || native !== element;
  if (!now || !agreed.length || areAtOdds(before, now)) return false;
  if (!isField && !element.matches(CONTROL)) return false;
  if (marks.type === "password" && !agreed.includes("type")) return false;

  const strong = agreed.filter((signal) => !WEAK.includes(signal));
  const signals = signalsOf(candidate);
  const isGainsaid = (signal: Signal) =>
    marks[signal] && signals[signal] && !agreed.includes(signal);
  const codes = spaced(strong.map((signal) => marks[signal]?.split("#")[0]).join(" "));
  if (isGainsaid("link") || isGainsaid("autocomplete")) return false;
  if (isRewording(before, now, `${codes} ${marks.heading ?? ""}`))
    return strong.length > 0 || !isGainsaid("field_name");
  if (isGainsaid("field_name") || isGainsaid("test_id")) return false;

  const language = languageOfPage();
  if (marks.language && language && language !== marks.language) return strong.length > 0;
  // What a field sends and where a link leads are what they mean. A button's id is no such proof.
  const telling = strong.filter((signal) => (isField ? signal !== "id" : signal === "link"));
  const said = spaced(telling.map((signal) => marks[signal]?.split("#")[0]).join(" "));
  if (
    !telling.length ||
    /\d/.test(said) ||
    areCounterparts(before, now) ||
    hasOtherSubject(now, `${before} ${said}`)
  )
    return false;
  return (
    telling.includes("autocomplete") ||
    [before, now].some((name) => haveAWordInCommon(said, name)) ||
    haveAWordInCommon(before, now)
  );
}
