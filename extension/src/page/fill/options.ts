// Which of a field's options a value means.
import type { Entry } from "../../common/contracts";
import { best, EQUIVALENT, fold, likenessTo, PART, SAME } from "../../common/likeness";
import { StepError } from "../../common/protocol";
import { capitalised, listed, quoted } from "../../common/wording";
import { type Filling, inWords, refusal } from "./filled";

export interface Option {
  element: Element;
  text: string;
  /** What the form would send for it. */
  code?: string;
}

const BREAKS = /\s[-–—/|·]\s|[,:()[\]\n]/;

/** "Express" may mean "Express, $9" or "Express delivery". "Sudan" never means "South Sudan". */
export function fittest(
  options: Option[],
  { text, spellings = [], codes = [] }: Entry,
): [Option[], number] {
  const ways = [text, ...spellings, ...codes].map((spelling) => ({
    spelling,
    likeness: likenessTo(spelling),
  }));
  const start = `${text.toLowerCase()} `;
  return best(options, (option) => {
    const pieces = BREAKS.test(option.text) ? option.text.split(BREAKS) : [];
    const scores = ways.map(({ spelling, likeness }, rank) => {
      const whole = likeness(option.text);
      if (whole >= EQUIVALENT) return whole - rank / 100;
      if (pieces.some((piece) => likeness(piece) >= SAME)) return PART + 5;
      // A number in a code is the page's own, and no reading of what the user said.
      return option.code && /\D/.test(option.code) && fold(option.code) === fold(spelling)
        ? PART + 2
        : 0;
    });
    return Math.max(...scores, option.text.toLowerCase().startsWith(start) ? PART : 0);
  });
}

export function theOption(options: Option[], filling: Filling): Option {
  const [found, score] = fittest(options, filling.entry);
  const [first] = found;
  const texts = (some: Option[]) => listed([...new Set(some.map(({ text }) => quoted(text, 40)))]);
  if (first && (found.length === 1 || score >= SAME)) return first;
  if (first)
    throw refusal(
      filling,
      `has ${found.length} options that match ${inWords(filling.entry)}: ${texts(found)}`,
    );
  const likeness = likenessTo(filling.entry.text);
  const choices = options
    .filter(({ text }) => text)
    .toSorted((one, other) => likeness(other.text) - likeness(one.text));
  const offer = choices.length ? `; the choices are ${texts(choices)}` : "";
  throw new StepError(
    "no_option",
    `${capitalised(filling.what)} has no option ${inWords(filling.entry)}${offer}.`,
  );
}

/** One filling for each item, if the value is a list and not itself an option. */
export function itemsOf(filling: Filling, options: Option[]): Filling[] {
  const { parts = [] } = filling.entry;
  const isWhole = parts.length < 2 || fittest(options, filling.entry)[1] >= EQUIVALENT;
  return isWhole ? [filling] : parts.map((text) => ({ ...filling, entry: { text } }));
}
