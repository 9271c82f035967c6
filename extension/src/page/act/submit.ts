// Which button "submit" means.
import type { Scope } from "../../common/contracts";
import { best } from "../../common/likeness";
import { closest, findIn, focused, holds, isInSight, outwards } from "../dom";
import { lastFilled } from "../fill/filled";
import type { Match } from "../resolve";
import { controlNames } from "../resolve/controls";
import { BUTTON, DIALOG, FIELD, isSearchBox } from "../resolve/kinds";
import type { Scan } from "../resolve/scan";
import { inScope } from "../resolve/scopes";
import { ASSENT, formSubmittedBy, soundsCommitting } from "./consent";

const DISSENT = /^(no|cancel|close|dismiss|keep|not now|go back|×)(?!\p{L})/iu;
const SENDS = /^(submit|send)\b/i;
const GOES_ON = /^(ok|go|done|next|continue|apply|join|search|log ?in|sign ?in)\b/i;
const GOES_ELSEWHERE =
  /\b(cancel|back|previous|reset|clear|close|delete|remove|discard|draft|preview|with (google|apple|facebook|github|microsoft|sso|a passkey)|forgot|show|hide|add (another|more|row))\b/i;

export function submitButtons(
  within: Scope | null | undefined,
  frames: Element[],
  scan: Scan,
): [Match[], Set<Element>] {
  let fields = scan.all(FIELD).filter(isInSight);
  const forms = scan.all("form").filter(isInSight);
  const buttons = scan.all(BUTTON).filter(isInSight);
  const inside = within ? inScope([...fields, ...buttons, ...frames], within, scan) : undefined;
  if (inside) fields = fields.filter((field) => inside.has(field));
  const used = [lastFilled(), focused()].find(
    (one) => one?.isConnected && one.matches(FIELD) && (!inside || inside.has(one)),
  );
  // A form with nothing to fill in is one only for want of a better.
  const starts = used
    ? [used]
    : [
        ...fields,
        ...forms.filter((form) => !inside || findIn(form, BUTTON).some((one) => inside.has(one))),
      ];
  const matches = new Map<Element, Match>();
  const tried = new Set<Element>();
  for (const start of starts) {
    const form = (start as HTMLInputElement).form ?? closest(start, "form");
    if (form && tried.has(form)) continue;
    tried.add(form ?? start);
    const score = used ? 100 : start === form || isSearchBox(start) ? 91 : 95;
    const found = form ? ownButtons(form, buttons) : nearestButtons(start, buttons);
    for (const element of found)
      matches.set(element, {
        element,
        name: nameOf(element),
        score: Math.max(score, matches.get(element)?.score ?? 0),
      });
  }
  return [best(matches.values(), ({ score }) => score)[0], inside ?? new Set()];
}

function nameOf(element: Element): string {
  return element.matches("form")
    ? ""
    : (controlNames(element)[0]?.[0] ?? (element.matches("input") ? "Submit" : ""));
}

function fitness(button: Element): number {
  const name = nameOf(button);
  if (
    GOES_ELSEWHERE.test(name) ||
    button.matches("summary, [type=reset], [aria-haspopup], [aria-expanded]")
  )
    return 0;
  const byName = SENDS.test(name) ? 4 : soundsCommitting(name) ? 3 : GOES_ON.test(name) ? 2 : 0;
  return byName + (formSubmittedBy(button) ? 2 + Number(button.matches("[type=submit]")) : 0);
}

function ownButtons(form: Element, buttons: Element[]): Element[] {
  const own = buttons.filter((button) => holds(form, button) || formSubmittedBy(button) === form);
  const [fittest] = best(own, fitness);
  if (fittest.length) return fittest;
  return own.some(formSubmittedBy) ? [] : nearestButtons(form, buttons).concat(form).slice(0, 1);
}

/** Many pages have fields and a button, and no form around them. */
function nearestButtons(start: Element, buttons: Element[]): Element[] {
  for (const box of outwards(start)) {
    const [fittest] = best(
      buttons.filter((button) => holds(box, button) && !closest(button, "form, nav, header")),
      fitness,
    );
    if (fittest.length || box.matches("main, dialog, [role=dialog]")) return fittest;
  }
  return [];
}

/** The button that says yes or no to the dialog that a page has open. */
export function dialogButtons(isYes: boolean, scan: Scan): Match[] {
  const buttons = scan
    .all(DIALOG)
    .filter(isInSight)
    .flatMap((dialog) => findIn(dialog, BUTTON).filter(isInSight));
  const fits = (name: string) =>
    DISSENT.test(name) ? !isYes : isYes && (ASSENT.test(name) || soundsCommitting(name));
  return buttons
    .map((element) => ({ element, name: nameOf(element), score: 100 }))
    .filter(({ name }) => fits(name))
    .slice(isYes ? 0 : -1);
}
