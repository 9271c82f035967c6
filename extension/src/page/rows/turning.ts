// Using a pager's control.
import type { Consent, ListNews } from "../../common/page-api";
import { StepError } from "../../common/protocol";
import { isSameSite } from "../../common/urls";
import { formSubmittedBy, posts, requireConsent, soundsCommitting } from "../act/consent";
import { announce, pressAndRelease } from "../act/input";
import { isReacting, noteAction, until } from "../changes";
import { elementOf } from "../refs";
import { visibleText } from "../text";
import { destinationOf } from "./cells";

/** How long an idle page is given to answer a click. */
export const CLICKED_MS = 1_500;

let linesBefore = new Set<string>();

export function turnPage(control: number, consent: Consent): number {
  linesBefore = new Set(visibleText(document.documentElement).split("\n"));
  turn(control, consent);
  return CLICKED_MS;
}

/** A clock or a counter changes by itself, and is no new page. */
export async function pageNews(limitMs: number): Promise<ListNews> {
  const wordsOf = (line: string) => line.replace(/\d+/g, "");
  const known = new Set([...linesBefore].map(wordsOf));
  const differs = () => {
    const lines = visibleText(document.documentElement)
      .split("\n")
      .filter((line) => !linesBefore.has(line) && !/^\W*loading/i.test(line));
    return lines.length > 1 || lines.some((line) => !known.has(wordsOf(line)));
  };
  const hasChanged = await until(differs, limitMs);
  return { hasChanged, work: !hasChanged && isReacting() ? "begun" : null };
}

/** A banner over the pager is no reason not to read on, so it is pressed wherever it lies. */
export function turn(ref: number | null, consent: Consent): void {
  const control = elementOf(ref);
  if (!control)
    throw new StepError("page_changed", "The pager was replaced just as it was to be used.");
  const url = destinationOf(control);
  if (url && !isSameSite(url, location.href))
    throw new StepError("wrong_origin", "The next page is on another site.");
  // In a form of several parts, Next sends what has been entered.
  if (posts(formSubmittedBy(control), control) || soundsCommitting(control.textContent))
    requireConsent("turn the page, which sends a form", "Next", consent);
  noteAction();
  if (url && control.matches("link, [target=_blank]")) location.assign(url);
  else if (control instanceof HTMLOptionElement) {
    control.selected = true;
    announce(control.closest("select") ?? control, "input", "change");
  } else pressAndRelease(control);
}
