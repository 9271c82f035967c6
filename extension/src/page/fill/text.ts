// Text boxes: plain, controlled by a framework, or behind a mask.
import { quoted } from "../../common/wording";
import { announce, focus, insert, leaveEdited, noteEdit, strike } from "../act/input";
import { nextTask, until } from "../changes";
import { focused } from "../dom";
import { type Filled, type Filling, inWords, refusal } from "./filled";

export type TextBox = HTMLInputElement | HTMLTextAreaElement;

const SEPARATORS = /[\s()./_+-]/g;
const AMOUNT = /^[^\d-]{0,4}(-?\d{1,3}(?:[ ,.']?\d{3})*)(?:[.,](\d{1,2}))?\D{0,4}$/;
const LONGEST_MASKED = 60;
const CATCH_UP_MS = 120;
const FAULTS = [
  "typeMismatch",
  "patternMismatch",
  "rangeOverflow",
  "rangeUnderflow",
  "stepMismatch",
  "badInput",
  "tooShort",
] as const;

function amount(text: string): [value: number, hasDecimals: boolean] | undefined {
  const [, whole, decimals] = text.match(AMOUNT) ?? [];
  return whole
    ? [Number(`${whole.replace(/[^\d-]/g, "")}.${decimals ?? 0}`), !!decimals]
    : undefined;
}

/** A mask may add separators, a currency or a country's code. It may not change the value. */
export function shows(shown: string, wanted: string): boolean {
  const [one, other] = [shown, wanted].map((text) =>
    text.replace(/\s+/g, " ").trim().toLowerCase(),
  ) as [string, string];
  if (one === other) return true;
  if (!other) return !one.replace(SEPARATORS, "");
  if (other.length > LONGEST_MASKED || other.includes("@") || /_/.test(one) !== /_/.test(other))
    return false;
  const [got, meant] = [amount(one), /^[^\p{L}]+$/u.test(other) ? amount(other) : undefined];
  if (got && meant && (got[1] || meant[1] || meant[0] < 0 || other.length < 7))
    return got[0] === meant[0];
  const [bare, bareWanted] = [one.replace(SEPARATORS, ""), other.replace(SEPARATORS, "")];
  const hasDialCode = one.startsWith("+") && !other.startsWith("+") && /^\d{7,}$/.test(bareWanted);
  if (hasDialCode)
    return bare.endsWith(bareWanted.replace(/^0/, "")) && bare.length - bareWanted.length <= 3;
  return bare === bareWanted && /\d/.test(bare);
}

function faultOf(box: TextBox): string | undefined {
  return FAULTS.some((fault) => box.validity[fault]) ? box.validationMessage : undefined;
}

/** For the inputs that have their own controls, and so take no typing. */
export async function assign(
  filling: Filling,
  box: HTMLInputElement,
  value: string,
): Promise<Filled> {
  const before = box.value;
  focus(box);
  box.value = value;
  const isRight = () =>
    box.value === value || (box.type === "range" && Number(box.value) === Number(value));
  const fault = isRight() ? faultOf(box) : "it is not one of its values";
  if (fault) {
    box.value = before;
    throw refusal(filling, `does not take ${inWords(filling.entry)}: ${fault}`);
  }
  announce(box, "input", "change");
  await nextTask();
  if (!isRight()) throw refusal(filling, `did not keep ${inWords(filling.entry)}`);
  return { shown: value, stillHolds: isRight };
}

function replaceAll(box: TextBox, text: string): void {
  box.select();
  if (text || box.value)
    strike(box, text ? (text.length === 1 ? text : "Unidentified") : "Backspace", () =>
      insert(box, text),
    );
}

async function keyByKey(box: TextBox, text: string): Promise<void> {
  replaceAll(box, "");
  await nextTask();
  for (const key of text) {
    strike(box, key, () => insert(box, key));
    // Masks put the caret right from a timer, which must have its turn before the next key.
    await (document.hidden ? nextTask() : new Promise((resolve) => setTimeout(resolve)));
  }
}

/** Tries each way to write the value, all at once and then key by key, until the box shows one. */
export async function typeInto(
  filling: Filling,
  box: TextBox,
  spellings: string[],
): Promise<Filled> {
  if (box.readOnly) throw refusal(filling, "is read-only");
  const before = box.value;
  const lines = (text: string) =>
    box instanceof HTMLInputElement ? text.replace(/\s*\n\s*/g, " ") : text;
  const fitting = spellings
    .map(lines)
    .filter((text) => box.maxLength < 0 || text.length <= box.maxLength);
  if (!fitting.length) throw refusal(filling, `takes at most ${box.maxLength} characters`);
  focus(box);
  if (focused() !== box) throw refusal(filling, "would not take the cursor");
  noteEdit(box);

  const { is_private } = filling.entry;
  const stillHolds = () =>
    fitting.some((text) =>
      is_private && box.type === "password" ? box.value === text : shows(box.value, text),
    );
  let cause: string | undefined;
  for (const isSlow of [false, true]) {
    for (const text of fitting) {
      if (isSlow && text.length > LONGEST_MASKED) continue;
      if (focused() !== box) focus(box);
      if (isSlow) await keyByKey(box, text);
      else replaceAll(box, text);
      await (filling.isHurried && !isSlow && box.value === text ? null : nextTask());
      // Some frameworks put the old value back, and the new one only at their next turn.
      if (box.value === before && !stillHolds()) await until(stillHolds, CATCH_UP_MS);
      if (stillHolds() && !faultOf(box)) return { shown: box.value, stillHolds };
      const instead = box.value && !is_private ? `; it shows ${quoted(box.value)}` : "";
      cause ??= stillHolds()
        ? `does not take ${inWords(filling.entry)}: ${faultOf(box)}`
        : `did not keep ${inWords(filling.entry)}${instead}`;
    }
  }
  if (box.value !== before && focused() === box) replaceAll(box, before);
  leaveEdited();
  throw refusal(filling, cause ?? "took nothing");
}
