// Which fields hold something that must stay in the browser.
import { isPassword } from "../resolve/kinds";

const PASSWORD =
  /pass ?(word|phrase|code)|\b(pass|passwd|pwd?)\b|passwort|kennwort|mot de passe|contrase[ñn]a|senha|wachtwoord|пароль|パスワード|密码|密碼|비밀번호/i;
const SECRET =
  /\b(cc (num|number|csc|exp)|card ?(num|number|no|code)|(credit|debit) ?card|cv[vc]2?|csc|t?otp|[2m]fa|pin(?! ?code)|ssn|secret|token|(api|private|access) ?key|one ?time|(security|verification|authentication|authenticator|recovery|backup|sms|login|digit) ?code)\b/i;
const TOGGLE = "[aria-label*=password i]:not(input), [title*=password i]:not(input)";

// A "show password" button turns the field into a plain one.
const passwords = new WeakSet<Element>();

export function secrecyOf(field: Element, name: string, value: string): "password" | "code" | null {
  if (field.getAttribute("type")?.toLowerCase() === "password") passwords.add(field);
  if (passwords.has(field)) return "password";
  const clues = ["name", "id", "autocomplete", "placeholder", "aria-label"].map((clue) =>
    field.getAttribute(clue),
  );
  const words = `${name} ${clues.join(" ")}`
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[_-]/g, " ");
  if (field instanceof HTMLInputElement) {
    // The form for a forgotten password may lend its name to the field for an address.
    if (field.type === "email") return null;
    if (PASSWORD.test(words) || (value && isDisguisedPassword(field))) return "password";
    // A code may be typed into a box for each character.
    if (field.maxLength === 1) return "code";
  }
  return SECRET.test(words) || holdsCardNumber(value) ? "code" : null;
}

function isDisguisedPassword(field: HTMLInputElement): boolean {
  const security = getComputedStyle(field).getPropertyValue("-webkit-text-security");
  const next = field.nextElementSibling;
  return (
    isPassword(field) ||
    /disc|circle|square/.test(security) ||
    !!next?.matches(TOGGLE) ||
    (!!next?.matches("button, [role=button]") && /^\s*hide\b/i.test(next.textContent))
  );
}

function holdsCardNumber(value: string): boolean {
  return (value.match(/(?<!\d)[2-6](?:[ -]?\d){13,18}(?!\d)/g) ?? []).some((number) => {
    const digits = Array.from(number.replace(/\D/g, ""), Number).reverse();
    const luhn = digits.map((digit, at) =>
      at % 2 ? ((digit * 2) % 10) + Number(digit > 4) : digit,
    );
    return luhn.reduce((sum, digit) => sum + digit) % 10 === 0;
  });
}
