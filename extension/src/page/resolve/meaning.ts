// Whether a new name says what an old one said. What cannot be told is taken for a no.
import { fold } from "../../common/likeness";
import { FILLERS, GRAVE_ACTIONS, OTHER_ACTIONS, QUALIFIERS, SIDES, SUBJECTS } from "./vocabulary";

const TABLES = {
  grave: GRAVE_ACTIONS,
  action: OTHER_ACTIONS,
  subject: SUBJECTS,
  side: SIDES,
  qualifier: QUALIFIERS,
  filler: FILLERS,
};
type Kind = keyof typeof TABLES | "number" | "word";
type Sense = { kind: Kind; is: string };

const LONGEST_PHRASE = 4;
const LONGEST_NAME = 200;
const MOST_KEYS = 20_000;
const COUNT = /\s*\(\d+\+?\)\s*$/;

let senses: Map<string, Sense> | undefined;

function glossary(): Map<string, Sense> {
  senses ??= new Map(
    Object.entries(TABLES).flatMap(([kind, table]) =>
      table.split("\n").flatMap((line) => {
        const phrases = line.split(",").map(fold);
        return phrases.map((one) => [one, { kind, is: phrases[0] }] as [string, Sense]);
      }),
    ),
  );
  return senses;
}

function sensesOf(text: string): Sense[] {
  const words = fold(text.replace(COUNT, "")).split(" ").filter(Boolean);
  const found: Sense[] = [];
  while (words.length) {
    let length = Math.min(LONGEST_PHRASE, words.length);
    while (length > 1 && !glossary().has(words.slice(0, length).join(" "))) length--;
    const is = words.splice(0, length).join(" ");
    found.push(glossary().get(is) ?? { kind: /\d/.test(is) ? "number" : "word", is });
  }
  return found.filter(({ kind }) => kind !== "filler");
}

const only = (some: Sense[], ...kinds: Kind[]) => some.filter(({ kind }) => kinds.includes(kind));
const beyond = (some: Sense[], others: Sense[]) =>
  some.filter((one) => !others.some(({ is }) => is === one.is));
const differ = (one: Sense[], other: Sense[]) =>
  beyond(one, other).length + beyond(other, one).length > 0;
const clash = (one: Sense[], other: Sense[]) =>
  one.length > 0 && other.length > 0 && differ(one, other);

/** A name as a target keeps it: of bounded length, and without the query of an address. */
export function clipped(text: string): string {
  const line = text.replace(/\?[^\s=]+=\S*/g, "").trim();
  return line.length > LONGEST_NAME ? [...line].slice(0, LONGEST_NAME).join("").trim() : line;
}

const keys = new Map<string, string>();

/** The same for the same words, whatever their case and punctuation. "$5" is not "€5". */
export function keyFor(text: string): string {
  if (keys.size > MOST_KEYS) keys.clear();
  let key = keys.get(text);
  if (key === undefined) {
    const line = clipped(text);
    const words = fold(line).replace(/ (?!\d)|(?<!\d) /g, "");
    key = words ? words + line.replace(/[^\p{Sc}%<>≤≥]/gu, "") : line;
    keys.set(text, key);
  }
  return key;
}

export function sameAs(name: string): (text: string) => boolean {
  const key = keyFor(name);
  return (text) => keyFor(text) === key;
}

/** The words of an id or a class. */
export function spaced(code: string): string {
  return code.replace(/([a-z])([A-Z])/g, "$1 $2");
}

export function actionsIn(text: string): string[] {
  return only(sensesOf(text), "grave", "action").map(({ is }) => is);
}

/** It says only what is done, as "Delete" does, and so leaves its row to say to what. */
export function isBareAction(name: string): boolean {
  const [first, ...rest] = sensesOf(name);
  return (
    !!first &&
    /grave|action/.test(first.kind) &&
    !only(rest, "word", "number").some(({ is }) => is !== "as")
  );
}

export function areOnOtherSides(one: string, other: string): boolean {
  return clash(only(sensesOf(one), "side"), only(sensesOf(other), "side"));
}

export function haveAWordInCommon(one: string, other: string): boolean {
  const senses = sensesOf(one);
  return beyond(senses, sensesOf(other)).length < senses.length;
}

export function hasOtherSubject(name: string, known: string): boolean {
  return beyond(only(sensesOf(name), "subject"), sensesOf(known)).length > 0;
}

export function areAtOdds(before: string, now: string): boolean {
  const [old, fresh] = [sensesOf(before), sensesOf(now)];
  const both = (...kinds: Kind[]) => [only(old, ...kinds), only(fresh, ...kinds)] as const;
  const undoes = (one: string, other: string) =>
    Array.from(fold(one).matchAll(/\b(?:un|dis|de|non)(\p{L}{3,})/gu)).some(([, stem]) =>
      ` ${fold(other)}`.includes(` ${stem}`),
    );
  return (
    differ(...both("grave", "qualifier", "number")) ||
    clash(...both("grave", "action")) ||
    clash(...both("subject")) ||
    clash(...both("side")) ||
    undoes(before, now) ||
    undoes(now, before)
  );
}

/** A line of a card, or a spoken name, does not stand for a control that shows other words. */
export function canStandFor(name: string, shown: string): boolean {
  const [part, whole] = [name, shown].map((text) => text.replace(/\d/g, "")) as [string, string];
  return (
    !/\p{L}{2}/u.test(whole) || sensesOf(whole).length > LONGEST_PHRASE || !areAtOdds(part, whole)
  );
}

/** "Mother's name" and "Father's name": one is the other with a word exchanged. */
export function areCounterparts(before: string, now: string): boolean {
  const [old, fresh] = [sensesOf(before), sensesOf(now)];
  return (
    haveAWordInCommon(before, now) && beyond(old, fresh).length * beyond(fresh, old).length > 0
  );
}

/** The new name adds nothing but what `hints` already said, and drops nothing that matters. */
export function isRewording(before: string, now: string, hints: string): boolean {
  const [old, fresh] = [sensesOf(before), sensesOf(now)];
  const [added, dropped] = [beyond(fresh, old), beyond(old, fresh)];
  if (!haveAWordInCommon(before, now) || (added.length && dropped.length)) return false;
  if (only([...added, ...dropped], "action").length) return false;
  if (only(old, "grave").length) return !added.length && !dropped.length;
  return !beyond(added, sensesOf(hints)).length;
}
