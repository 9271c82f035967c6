// What a page says is wrong, as a form does after it has refused what it was given.
import { isSurelyWrong, REASSURING, soundsWrong } from "../../common/trouble";
import { barrier } from "../barrier";
import { findAll, isInSight, referredTo } from "../dom";
import { ariaLabels, captionText } from "../resolve/captions";
import { CONTROL, FIELD } from "../resolve/kinds";
import { visibleText } from "../text";

const MARKED_AS_ERROR = "[class*=error i], [class*=invalid i], [id*=error i], [data-error]";
const MARKED_AS_NEWS =
  "[role=alert], [role=status], [aria-live], [class*=danger], [class*=alert], [class*=toast], output";
const INVALID_FIELD =
  "[aria-invalid=true], :is(input, select, textarea):is(.is-invalid, .invalid, .error, .has-error)";
const SHORT_PAGE = 800;
const LONGEST = 300;

export function labelFor(field: Element): string {
  const [label] = (field as HTMLInputElement).labels ?? [];
  return (
    (label && captionText(label)) ||
    ariaLabels(field)[0] ||
    field.getAttribute("placeholder") ||
    field.getAttribute("name") ||
    "A field"
  );
}

export function complaints(): Map<Element, string> {
  const found = new Map<Element, string>();
  for (const element of findAll(`[aria-invalid=true], ${MARKED_AS_ERROR}, ${MARKED_AS_NEWS}`)) {
    if (element.matches(INVALID_FIELD) && isInSight(element)) {
      const notes = ["aria-errormessage", "aria-describedby"].flatMap((name) =>
        referredTo(element, name),
      );
      const said = notes.filter(isInSight).map(captionText).find(Boolean);
      found.set(element, `${labelFor(element)}: ${said ?? "not valid"}`);
    } else if (
      !element.matches(`${FIELD}, ${CONTROL}, label[for]:not(.error)`) &&
      element.textContent.length < LONGEST * 3
    ) {
      const text = element.querySelector(FIELD) ? "" : captionText(element);
      const isMarked =
        element.matches(MARKED_AS_ERROR) && /\p{L}{2}/u.test(text) && !REASSURING.test(text);
      if ((isMarked || soundsWrong(text)) && isInSight(element)) found.set(element, text);
    }
  }
  return found;
}

/** Those that are wanted as one message, without any that another says better. */
export function worded(
  all: Map<Element, string>,
  isWanted: (element: Element, text: string) => boolean,
): string | undefined {
  const fresh = [...all].filter((entry) => isWanted(...entry)).map(([, text]) => text);
  const specific = fresh.filter((text) => !text.endsWith(": not valid"));
  const distinct = [...new Set(specific.length ? specific : fresh)];
  return (
    distinct
      .filter((text) => !distinct.some((other) => other !== text && other.includes(text)))
      .slice(0, 3)
      .join(" ") || undefined
  );
}

/**
 * A new page refuses a form by bringing it back, by saying so, or by asking the user to sign in.
 */
export function complaintOnArrival(mayAskToSignIn: boolean): string | null {
  const hasForm = !!document.querySelector(`form :is(${FIELD})`);
  const marked = [...complaints()]
    .filter(([, text]) => hasForm || soundsWrong(text))
    .map(([, text]) => text);
  const text = visibleText(document.documentElement);
  const lines = text.length < SHORT_PAGE ? text.split("\n") : findAll("h1").map(captionText);
  const said =
    marked.sort((one, other) => other.length - one.length)[0] ?? lines.find(isSurelyWrong);
  const isWall = !said && !mayAskToSignIn && !REASSURING.test(text) && barrier() === "login";
  return said ?? (isWall ? (findAll("h1, h2").map(captionText)[0] ?? "Sign in") : null);
}
