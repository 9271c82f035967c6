// Which fields hold what must never be recorded, and what each such secret is called.
import { SECRET_WORDS } from "../common/contracts";
import { findIn, outwards } from "../page/dom";
import { isPassword } from "../page/resolve/kinds";

const KINDS: [name: string, clue: RegExp][] = [
  ["cvc", /\b(cc.?csc|cv[vcn]2?|csc|card (code|verification))\b/i],
  ["card-number", /\b(cc|card|credit.?card).?(num(ber)?|no)\b|^(credit|debit) card$/i],
  [
    "one-time-code",
    /one.time.(pass)?code|\b(t?otp|2fa|mfa|(verif|authenticat|recover|backup|access|sms|digit)\w* code)\b/i,
  ],
];
const OTHER_SECRETS =
  /\b(ssn|social security|(private|access|licen[cs]e|recovery) key|apikey|(seed|recovery) phrase|mnemonic|security answer)\b/i;
const FEWEST_CODE_BOXES = 4;

// A "show password" button changes a box's type, or draws another box in its place.
const passwords = new WeakSet<Element>();
const passwordNames = new Set<string>();

export function notePassword(element: Element): void {
  if (!isPassword(element)) return;
  passwords.add(element);
  for (const code of codesOf(element)) passwordNames.add(code);
}

function codesOf(element: Element): string[] {
  return ["id", "name"].flatMap((attribute) => element.getAttribute(attribute) || []);
}

export function soundsSecret(words: string): boolean {
  const spaced = words.replace(/_|(?<=[a-z])(?=[A-Z\d])/g, " ");
  return [SECRET_WORDS, OTHER_SECRETS, ...KINDS.map(([, clue]) => clue)].some(
    (clue) => clue.test(words) || clue.test(spaced),
  );
}

/** The boxes of a code that has one for each character. */
export function codeBoxes(element: Element): HTMLInputElement[] | undefined {
  const box = "input[maxlength='1']";
  if (!element.matches(box)) return undefined;
  return [...outwards(element)]
    .slice(1, 5)
    .map((around) => findIn<HTMLInputElement>(around, box))
    .find((boxes) => boxes.length >= FEWEST_CODE_BOXES);
}

function isCardNumber(value: string): boolean {
  const digits = value.replace(/[\s-]/g, "");
  const sum = [...digits]
    .reverse()
    .map((digit, at) => Number(digit) * (1 + (at % 2)))
    .reduce((total, part) => total + (part > 9 ? part - 9 : part), 0);
  return /^(3\d{13,15}|[2456]\d{15}(\d{3})?)$/.test(digits) && sum % 10 === 0;
}

/** `names` are what the field is called, the best first. */
export function secretIn(element: Element, names: string[], value: string): string | undefined {
  notePassword(element);
  const clues = [element.getAttribute("autocomplete") ?? "", ...names];
  const kind = KINDS.find(([, clue]) => clues.some((one) => clue.test(one.replaceAll("_", " "))));
  if (kind) return kind[0];
  if (codeBoxes(element)) return "one-time-code";
  const isHidden =
    passwords.has(element) ||
    codesOf(element).some((code) => passwordNames.has(code)) ||
    /disc|circle|square/.test(getComputedStyle(element).getPropertyValue("-webkit-text-security"));
  if (!isHidden && !names.some(soundsSecret))
    return isCardNumber(value) ? "card-number" : undefined;
  // Settings take only these characters in a name.
  const words = names[0]?.toLowerCase().match(/[a-z\d]+/g) ?? ["password"];
  return words.slice(0, 4).join("-").slice(0, 40);
}
