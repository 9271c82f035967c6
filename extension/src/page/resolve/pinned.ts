// Finding a pinned target again: by its whole name, or else by its marks, and never by a likeness.
import { best, EQUIVALENT, IDENTICAL } from "../../common/likeness";
import type { Purpose } from "../../common/page-api";
import type { PinnedTarget } from "../../common/pinned";
import { atPosition } from "../../common/position";
import { findIn, holds, outwards } from "../dom";
import type { Candidate } from "./candidates";
import { agreeing, hasSameSurroundings, isNamesake, isRenamed, titlesSaying } from "./evidence";
import { Fitting } from "./fitting";
import * as kinds from "./kinds";
import { nearbyOf, signalsOf, surroundingsOf, traceOf } from "./marks";
import { areOnOtherSides, sameAs } from "./meaning";
import type { Match } from "./scoring";
import type { Search } from "./search";

export function resolvePinned(target: PinnedTarget, purpose: Purpose, search: Search): Match[] {
  const matches = find(target, new Fitting(target, purpose, search), search);
  return purpose === "file" ? matches.map(withItsFileField) : matches;
}

function find(target: PinnedTarget, fitting: Fitting, search: Search): Match[] {
  const { name, marks, within, position } = target;
  const isSame = sameAs(name ?? "");
  const matches = (some: Candidate[], more: Partial<Match> = {}) =>
    some.map(({ names, ...field }): Match => {
      const [called] = names.find(([text]) => isSame(text)) ?? names[0] ?? [""];
      return { ...field, name: called, score: IDENTICAL, ...more };
    });
  const named = fitting.named();
  const hasItsLooks = (one: Candidate) => name || !marks.icon || signalsOf(one).icon === marks.icon;
  if (!marks.tag) {
    const alike = named.filter(hasItsLooks);
    const placed = position ? [atPosition(alike, position) ?? []].flat() : asOne(alike);
    return matches(placed, { isDoubtful: !!marks.twins });
  }

  if (marks.twins && named.length) {
    const chosen = amongTwins(named, target, search).filter(hasItsLooks);
    if (chosen.length) return matches(chosen);
  }
  const isOwn = (one: Candidate) => !isNamesake(one, marks, within, search);
  const kept = marks.twins ? [] : named.filter((one) => isOwn(one) && hasItsLooks(one));
  const [likeliest, points] = best(
    kept,
    (one) =>
      1 +
      2 * agreeing(one, marks).length +
      Number(kept.length > 1 && hasSameSurroundings(one, marks, search)),
  );
  if (points > 2) return matches(asOne(likeliest));

  // A section may have been retitled. If it still stands, the element has to be in it.
  const isPlaced = (one: Candidate) =>
    fitting.isInScope(one) ||
    (within?.kind === "section" &&
      !titlesSaying(within.name ?? "", search).length &&
      !areOnOtherSides(within.name ?? "", surroundingsOf(one).heading ?? "") &&
      agreeing(one, marks).some((signal) => /id|link|field_name/.test(signal)));
  const hasName = ({ names }: Candidate) => names.some(([text]) => isSame(text));
  const healed = fitting
    .bearers(marks)
    .filter((one) => name && !kept.some(({ element }) => element === one.element))
    .filter((one) => fitting.isThere(one) && isPlaced(one) && isOwn(one))
    .filter(
      (one) =>
        (hasName(one) && !fitting.isInScope(one)) ||
        (!hasName(one) && isRenamed(one, name ?? "", marks)),
    );
  if (likeliest.length) return matches(asOne(likeliest), { isDoubtful: healed.length > 0 });
  const [surest] = best(healed, (one) => agreeing(one, marks).length);
  if (surest.length)
    return matches(
      asOne(surest),
      surest.some(hasName) ? {} : { score: EQUIVALENT, isRenamed: true },
    );
  const isSureToBeGone = !position && !marks.nearby && named.length < (marks.twins ?? 0);
  return marks.twins && !isSureToBeGone ? matches(named, { isDoubtful: true }) : [];
}

function amongTwins(
  named: Candidate[],
  { marks, position }: PinnedTarget,
  search: Search,
): Candidate[] {
  const [borneOut] = best(named, (one) => agreeing(one, marks).length);
  if (borneOut.length) return asOne(borneOut);
  // When one of a line of twins goes, the next takes over its place and its neighbours.
  if (marks.nearby && named.length !== marks.twins) return [];
  const isAlike = (one: Candidate) =>
    hasSameSurroundings(one, marks, search) && (!marks.nearby || nearbyOf(one) === marks.nearby);
  const placed = position ? [atPosition(named, position) ?? []].flat() : named;
  const traced = named.filter((one) => traceOf(one) === marks.trace);
  const alike = asOne(placed.filter(isAlike));
  return traced.length && !alike.some((one) => traced.includes(one)) ? [] : alike;
}

/** Links to one address are no choice. */
function asOne(some: Candidate[]): Candidate[] {
  const addresses = new Set(
    some.map((one) => signalsOf(one).link && (one.element as HTMLAnchorElement).href),
  );
  return addresses.size === 1 && !addresses.has(undefined) ? some.slice(0, 1) : some;
}

/** A button or a zone that was pinned for an upload stands for the hidden field beside it. */
function withItsFileField(match: Match): Match {
  for (const box of [...outwards(match.element)].slice(0, 3)) {
    if (box.matches(`${kinds.FILE_FIELD}, body`)) break;
    const [input, ...others] = findIn(box, kinds.FILE_FIELD);
    const isShared = findIn(box, kinds.BUTTON).some(
      (one) => !holds(one, match.element) && !holds(match.element, one),
    );
    if (others.length || isShared) break;
    if (input) return { ...match, element: input };
  }
  return match;
}
