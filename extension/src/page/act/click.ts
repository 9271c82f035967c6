import { EQUIVALENT } from "../../common/likeness";
import type { Clicking, Consent, Effects } from "../../common/page-api";
import { until } from "../changes";
import { closest, findAll, findIn, focused, holds, isInSight } from "../dom";
import { confirmFilled, takeTyped } from "../fill/filled";
import { describe } from "../resolve";
import { CHECKABLE, CONTROL, FIELD, isChecked, RADIO } from "../resolve/kinds";
import {
  clickCommits,
  dialogAnswers,
  formSubmittedBy,
  requireConsent,
  unlessApproved,
} from "./consent";
import { type Gesture, Watch } from "./effects";
import { innermostAt, moveTo, pressAndRelease } from "./input";
import { reach } from "./reach";
import { matchAt, surveyed } from "./survey";

const HOVERING_MS = 700;

export async function click(
  index: number,
  how: Clicking,
  consent: Consent,
  onLeaving?: Gesture["onLeaving"],
): Promise<Effects> {
  const match = matchAt(index);
  const { element, name } = match;
  const what = describe(match);
  const commits = surveyed.purpose === "submit" || clickCommits(element, name, consent);
  const isSubmission = commits || !!formSubmittedBy(element);
  await confirmFilled(isSubmission);
  const face = reach(element, what);
  if (commits) requireConsent(`click ${what}${whereTo(element)}`, name, consent);

  const part = element.matches(`input:is(${CHECKABLE})`) ? element : innermostAt(face);
  const state =
    closest(element, "summary")?.closest("details")?.open.toString() ??
    closest(element, "[aria-expanded]")?.ariaExpanded;
  if (state === `${how.expands}`)
    return hover(index, `It was already ${how.expands ? "open" : "closed"}`);
  const wasChosen = element.matches(`${RADIO}, [role=tab], [role=option]`) && isChecked(element);
  if (how.leadsOn && (await opensOnHover(element, part))) return hover(index, "It opened its menu");
  moveTo(part);
  const answer = dialogAnswers(name, consent, how.dialog, how.reply);
  const watch = new Watch({
    element,
    what: `clicking ${what}`,
    isSubmission,
    roots: surveyed.roots,
    typed: takeTyped(),
    unapproved: unlessApproved(`click ${what}`, name, consent),
    isDistrusted: !consent.isOwnSentence,
    isPlainText:
      !closest(element, `${CONTROL}, ${FIELD}, label, [onclick], [tabindex="0"]`) &&
      getComputedStyle(part).cursor !== "pointer",
    answer,
    onLeaving,
  });
  if (match.score < EQUIVALENT) watch.seen.realName = name;
  const over = new AbortController();
  addEventListener("click", (event) => openInNewTab(event, part, watch), { signal: over.signal });
  let focusedByClick = focused();
  if (element instanceof HTMLFormElement) element.requestSubmit();
  else {
    pressAndRelease(part, how.manner, (move) => {
      watch.apart(move);
      focusedByClick = focused();
    });
  }
  over.abort();

  if (wasChosen || closest(element, "[aria-current]:not([aria-current=false])"))
    watch.note("It was already chosen");
  if (element.matches(FIELD) && !element.matches(CHECKABLE) && holds(face, focused() ?? null))
    watch.note("It has the cursor");
  if (focused() !== focusedByClick) watch.note();
  return watch.first();
}

/** The browser would block the tab, as no real click asked for it. */
function openInNewTab(event: Event, part: Element, { seen }: Watch): void {
  const link = closest(part, "a[href][target=_blank]:not([download])");
  if (event.defaultPrevented || !(link instanceof HTMLAnchorElement)) return;
  event.preventDefault();
  seen.opens = link.href;
}

/**
 * Clicking an item that has a menu of its own can choose the item, where hovering only opens that.
 */
async function opensOnHover(element: Element, part: Element): Promise<boolean> {
  if (!element.matches("[role=menuitem][aria-haspopup]") || !closest(element, "[role=menu]"))
    return false;
  const shown = () => findAll("[role=menu]").filter(isInSight).length;
  const before = shown();
  moveTo(part);
  return until(
    () =>
      shown() > before ||
      element.ariaExpanded === "true" ||
      findIn(element.parentElement ?? element, "[role=menu]").some(isInSight),
    HOVERING_MS,
  );
}

export function hover(index: number, effect?: string): Promise<Effects> {
  const match = matchAt(index);
  const part = innermostAt(reach(match.element, describe(match)));
  const watch = new Watch({
    element: match.element,
    what: `hovering over ${describe(match)}`,
    isSubmission: false,
    roots: surveyed.roots,
  });
  if (effect) watch.note(effect);
  else moveTo(part);
  return watch.first();
}

function whereTo(element: Element): string {
  const link = closest(element, "a[href]") as HTMLAnchorElement | undefined;
  return link?.host && link.origin !== location.origin ? `, which leads to ${link.host}` : "";
}
