// A secret stays in its frame. Its fingerprint is enough to strike it out wherever it turns up.
import { MASK } from "../common/contracts";
import type { Gesture } from "./draft";

export interface Print {
  name: string;
  size: number;
  hash: number;
}

const BASE = 65_599;
const SHORTEST = 3;
const LONGEST_NAME = 200;
const WORDY = /[\p{L}\p{N}]/u;
// These hold the contract's own words.
const VERBATIM = /^(gesture|kind|place|role|origin|button|looks|by|how|what|key|tag|type)$/;

const codeAt = (text: string, at: number) => text.charAt(at).toLowerCase().charCodeAt(0);

export function hashOf(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, BASE) + codeAt(text, at)) | 0;
  return hash;
}

export function printsOf(name: string, value: string): Print[] {
  const inQuery = new URLSearchParams({ value }).toString().slice("value=".length);
  const forms = [value, value.replace(/[\s-]/g, ""), inQuery, inQuery.replaceAll("+", "%20")];
  const wellFormed = value.toWellFormed();
  return [...new Set([...forms, encodeURIComponent(wellFormed), encodeURI(wellFormed)])]
    .filter((form) => form.length >= SHORTEST)
    .map((form) => ({ name, size: form.length, hash: hashOf(form) }));
}

function without(text: string, { size, hash }: Print): string {
  let weight = 1;
  for (let power = 0; power < size; power++) weight = Math.imul(weight, BASE);
  let [kept, from, rolling] = ["", 0, 0];
  for (let end = 1; end <= text.length; end++) {
    const start = end - size;
    const dropped = start > 0 ? Math.imul(codeAt(text, start - 1), weight) : 0;
    rolling = (Math.imul(rolling, BASE) + codeAt(text, end - 1) - dropped) | 0;
    if (rolling !== hash || start < from) continue;
    if (size === SHORTEST && WORDY.test(text.charAt(start - 1) + text.charAt(end))) continue;
    kept += text.slice(from, start) + MASK;
    from = end;
  }
  return kept + text.slice(from);
}

export function masked(text: string, prints: Print[]): string {
  const longestFirst = prints.toSorted((one, other) => other.size - one.size);
  return longestFirst.reduce(without, text).slice(0, Math.max(text.length, LONGEST_NAME));
}

/** The name of the secret that this value is, if it is one. */
export function secretNamed(value: string, prints: Print[]): string | undefined {
  const hash = hashOf(value);
  return prints.find((one) => one.size > SHORTEST && one.size === value.length && one.hash === hash)
    ?.name;
}

export function concealed(gesture: Gesture, prints: Print[]): Gesture {
  if (!prints.length) return gesture;
  // A card's three digits may as well be a house's number, in what the user types.
  const telling = prints.filter(({ size }) => size > SHORTEST);
  const safe = JSON.parse(JSON.stringify(gesture), (key, text) =>
    typeof text === "string" && !VERBATIM.test(key)
      ? masked(text, key === "value" ? telling : prints)
      : text,
  );
  if (gesture.gesture !== "changed") return safe;
  const secret = gesture.secret ?? secretNamed(`${gesture.value}`, prints);
  if (!secret) return safe;
  // A field keeps its label even if the password is “password”.
  safe.field.target.name = gesture.field.target.name;
  return { ...safe, value: "", shown: [], secret };
}
