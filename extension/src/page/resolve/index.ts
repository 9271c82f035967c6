// The one resolver: from a description to the elements that fit it best.
import { best, SAME } from "../../common/likeness";
import type { Query } from "../../common/page-api";
import { closest, inPageOrder, outwards, parentOf } from "../dom";
import { lastFilled } from "../fill/filled";
import { candidates } from "./candidates";
import * as kinds from "./kinds";
import type { Scan } from "./scan";
import { inScope } from "./scopes";
import { type Match, scored } from "./scoring";

export { describe, whereabouts } from "./describe";
export type { Match } from "./scoring";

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
  if (target.name && !matches.some(({ score }) => score >= SAME)) [matches, inside] = look(true);
  return [
    leaders(query.purpose === "click" && !target.position ? ofFormInHand(matches) : matches, query),
    inside,
  ];
}

/** After typing, a form's button is the one that sends what was typed. */
function ofFormInHand(matches: Match[]): Match[] {
  const form = closest(lastFilled() ?? null, "form");
  const formOf = ({ element }: Match) =>
    element.matches("button, input") ? (element as HTMLButtonElement).form : null;
  const isHeld = form?.isConnected && matches.some((match) => formOf(match) === form);
  return isHeld ? matches.filter((match) => [form, null].includes(formOf(match))) : matches;
}

/** Ties that a person would not see as a choice are broken here. Any others stay. */
function leaders(matches: Match[], { target }: Query): Match[] {
  let [tied] = best(matches, ({ score }) => score);
  if (tied.length < 2) return tied;
  const prefer = (test: (element: Element) => unknown) => {
    const kept = tied.filter(({ element }) => test(element));
    if (kept.length) tied = kept;
  };
  const outer = new Set(tied.flatMap(({ element }) => [...outwards(parentOf(element))]));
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
