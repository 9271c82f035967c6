// Which gestures commit something, and the refusal of any that the user has not approved.
import { COMMITTING_WORDS, type Failure } from "../../common/contracts";
import type { Consent, Effects } from "../../common/page-api";
import { StepError } from "../../common/protocol";
import { capitalised, quoted } from "../../common/wording";
import { closest } from "../dom";
import { controlNames } from "../resolve/controls";
import type { FormField } from "../resolve/fields";
import { CHECKABLE, CONTROL, DIALOG, FIELD, OPENER, TYPED } from "../resolve/kinds";
import { isInert, isSetting, sendsOnChange } from "./inert";

export const SUBMITTER =
  "button:not([type=button], [type=reset]), input[type=submit], input[type=image]";

export const NO_CONSENT: Consent = { isGiven: false, elements: [], isOwnSentence: true };
export const ASSENT = /^(ok(ay)?|yes|sure|confirm|accept|continue|proceed|next|ja|oui|s[ií])\b/i;
const BIN = "[class*=trash i], [class*=delete i]:empty";

export function soundsCommitting(name: string): boolean {
  return COMMITTING_WORDS.test(name.toLowerCase().replace(/^\P{L}+/u, ""));
}

export function formSubmittedBy(element: Element): HTMLFormElement | undefined {
  return (closest(element, SUBMITTER) as HTMLButtonElement | undefined)?.form ?? undefined;
}

export function posts(form: HTMLFormElement | undefined, button?: Element): boolean {
  const method = button?.getAttribute("formmethod") ?? form?.getAttribute("method");
  return !!form && method?.toLowerCase() === "post";
}

export function clickCommits(element: Element, name: string, { isOwnSentence }: Consent): boolean {
  if (element.matches(FIELD)) return !isOwnSentence && element.matches(CHECKABLE);
  const control = closest(element, CONTROL);
  const names = [name, ...(control ? controlNames(control).map(([text]) => text) : [])];
  if (names.some(soundsCommitting) || posts(formSubmittedBy(element), element)) return true;
  if (
    control &&
    (confirmsInDialog(control, name) ||
      goesOnWithCard(control, name) ||
      control.matches(`${BIN}, :has(${BIN}):not(:has(> :nth-child(2)))`))
  )
    return true;
  if (
    closest(
      element,
      "[data-method]:not([data-method=get]), [data-turbo-method], [hx-post], [hx-delete]",
    )
  )
    return true;
  return !isOwnSentence && !isInert(element, name);
}

/** Setting a field is free, unless what a model calls a field is a button, or may send its change. */
export function fillCommits({ element, native, members }: FormField, consent: Consent): boolean {
  if (consent.isOwnSentence) return false;
  return (members ?? [element]).some(
    (part) =>
      !(native || part.matches(`${FIELD}, ${OPENER}, [type=file]`)) ||
      isSetting(part) ||
      (!part.matches(TYPED) && [part, native ?? part].some(sendsOnChange)),
  );
}

/** "OK" and "Yes" commit whatever the dialog around them proposes. */
function confirmsInDialog(control: Element, name: string): boolean {
  const words =
    (ASSENT.test(name) && closest(control, DIALOG)?.textContent.slice(0, 500).split(/\s+/)) || [];
  return words.some((_, at) => soundsCommitting(words.slice(at, at + 3).join(" ")));
}

function goesOnWithCard(control: Element, name: string): boolean {
  const isOnward = ASSENT.test(name) || !!formSubmittedBy(control);
  return (
    isOnward &&
    !!closest(control, "form")?.querySelector(
      "[autocomplete^=cc-], [name*=cardnumber i], [name*=card_number i]",
    )
  );
}

/** A form that a script posts is caught as it leaves. */
export function unlessApproved(doing: string, name: string, consent: Consent): Failure | undefined {
  if (isAllowed(name, consent)) return undefined;
  return {
    code: "needs_approval",
    message: `${capitalised(doing)}, which sends a form`,
    element: name,
  };
}

function isAllowed(name: string, { isGiven, elements }: Consent): boolean {
  return isGiven || elements.includes(name);
}

export function requireConsent(doing: string, name: string, consent: Consent): void {
  if (!isAllowed(name, consent))
    throw new StepError("needs_approval", capitalised(doing), { element: name });
}

/**
 * A `confirm` is accepted only for a step that was approved, and a `prompt` only if told what to
 * say.
 */
export function dialogAnswers(
  name: string,
  consent: Consent,
  wish?: string | null,
  reply?: string | null,
) {
  return (kind: string, question: string, seen: Effects): unknown => {
    if (kind !== "confirm" && kind !== "prompt") return undefined;
    const asked = quoted(question, 160);
    const isApproved = isAllowed(name, consent) || isAllowed(question, consent);
    if (wish === "dismiss") {
      seen.change = `Dismissed ${asked}`;
    } else if (kind === "prompt" ? reply : isApproved) {
      seen.change = `Answered ${asked}`;
      return kind === "prompt" ? reply : true;
    } else if (kind === "confirm") {
      seen.refusal = {
        code: "needs_approval",
        message: `Answer OK to ${asked}`,
        element: question,
      };
    } else {
      seen.refusal = {
        code: "rejected",
        message: `The page asks ${asked}; add “and answer the prompt with …”.`,
      };
    }
    return undefined;
  };
}
