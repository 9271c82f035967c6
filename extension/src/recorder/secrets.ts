// Which fields hold what must never be recorded, and what each such secret is called.
import { findIn, outwards } from "../page/dom";
import { secrecyOf } from "../page/outline/secrets";

const USUAL_NAMES: [name: string, clue: RegExp][] = [
  ["cvc", /\bcc-csc\b/],
  ["card-number", /\bcc-number\b/],
  ["one-time-code", /\bone-time-code\b/],
];
const MORE_SECRETS =
  /social security|(licen[cs]e|recovery) key|(seed|recovery) phrase|mnemonic|security answer|\bpin code\b|hasło/i;
const ONE_CHARACTER = "input[maxlength='1']";
const FEWEST_CODE_BOXES = 4;

// A "show password" button may draw another box in the place of the first.
const passwordCodes = new Set<string>();

export function notePassword(element: Element): void {
  if (secrecyOf(element, "", "") !== "password") return;
  for (const code of codesOf(element)) passwordCodes.add(code);
}

function codesOf(element: Element): string[] {
  return ["id", "name"].flatMap((attribute) => element.getAttribute(attribute) || []);
}

/** The boxes of a code that has one for each character. */
export function codeBoxes(element: Element): HTMLInputElement[] | undefined {
  if (!element.matches(ONE_CHARACTER)) return undefined;
  return [...outwards(element)]
    .slice(1, 5)
    .map((around) => findIn<HTMLInputElement>(around, ONE_CHARACTER))
    .find((boxes) => boxes.length >= FEWEST_CODE_BOXES);
}

/** `names` are what the field is called, the best first. */
export function secretIn(element: Element, names: string[], value: string): string | undefined {
  if (codeBoxes(element)) return "one-time-code";
  const called = names.join(" ");
  // A box for one character, all by itself, is for an initial.
  const judged = element.matches(`${ONE_CHARACTER}:not([type=password])`) ? plainBox() : element;
  const isSecret =
    secrecyOf(judged, called, value) ||
    MORE_SECRETS.test(called) ||
    codesOf(element).some((code) => passwordCodes.has(code));
  if (!isSecret) return undefined;
  const usual = USUAL_NAMES.find(([, clue]) =>
    clue.test(`${element.getAttribute("autocomplete")}`),
  );
  // Settings take only these characters in a name.
  const words = names[0]?.toLowerCase().match(/[a-z\d]+/g) ?? ["password"];
  return usual?.[0] ?? words.slice(0, 4).join("-").slice(0, 40);
}

export function isSecretAnswer(question: string, answer: string): boolean {
  return !!secretIn(plainBox(), [question], answer);
}

function plainBox(): Element {
  return document.createElement("input");
}
