// How well what a page calls something fits what the user called it, from 0 to 100.

export const IDENTICAL = 100;
/** From here up, the two differ only in case, accents or punctuation. */
export const SAME = 90;
/** From here up, they are two names for one thing. */
export const EQUIVALENT = 75;
export const PART = 60;
const SCATTERED = 50;
const MISTYPED = 45;

const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]/u;
const NEGATION = /\b(not|no|don t|never|without|non)\b/;
const FILLER = /\b(the|your|my|a|an|please|enter|required|optional)\b/g;
const SYNONYMS: [string, RegExp][] = [
  ["email", /\b(e mail|email)( address)?\b/g],
  ["zip", /\b(zip( code)?|post(al)? ?code)\b/g],
  ["phone", /\b(telephone|phone|tel)( number| no)?\b/g],
  ["first name", /\b(given name|forename|firstname)\b/g],
  ["last name", /\b(family name|surname|lastname)\b/g],
  ["username", /\buser name\b/g],
  ["birthday", /\b(date of birth|birth ?date|dob)\b/g],
  ["company", /\borgani[sz]ation\b/g],
  ["city", /\btown\b/g],
  ["quantity", /\bqty\b/g],
  ["cv", /\b(resume|curriculum vitae)\b/g],
  ["cart", /\b(basket|bag)\b/g],
  ["login", /\b(log|sign) ?(in|on)\b/g],
  ["logout", /\b(log|sign) ?(out|off)\b/g],
  ["close", /^x$/g],
];

export function fold(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase()
    .replace(/ß/g, "ss")
    .replace(/&/g, " and ")
    .replace(/(?<=\p{L})[+#]+(?!\w)/gu, (signs) =>
      signs.replaceAll("+", "plus").replaceAll("#", "sharp"),
    )
    .replace(/^\s*[×✕✖]\s*$/, "x")
    .replace(/^\s*[-−](?=\d)/, "minus")
    .replace(/(?<=\d)[.,](?=\d)/g, "point")
    .replace(/[^\p{L}\p{N}\p{M}]+/gu, " ")
    .trim();
}

function tidy(text: string): string {
  return text.replace(/\s+/g, " ").replace(/^ |[ *:]+$/g, "");
}

function canonical(folded: string): string {
  const words = SYNONYMS.reduce((text, [usual, others]) => text.replace(others, usual), folded);
  return words.replace(FILLER, "").replace(/ +/g, " ").trim() || words;
}

/** Two letters swapped, or one doubled. Any other slip can make another word: unblock, unlock. */
function isSlipOf(one: string, other: string): boolean {
  if (Math.min(one.length, other.length) < 5 || /\d/.test(one + other)) return false;
  const at = [...one].findIndex((letter, place) => letter !== other[place]);
  const swapped = one.slice(0, at) + one.charAt(at + 1) + one.charAt(at) + one.slice(at + 2);
  const single = (text: string) => text.replace(/(.)\1/g, "$1");
  return (at > 0 && swapped === other) || single(one) === single(other);
}

/** "Dana" may mean "Dana Fox", but "api" is not "api-prod", nor "iPhone 15" the "iPhone 15 Pro". */
export function isWholeNameIn(text: string, name: string): boolean {
  const [words, wanted] = [text, name].map((one) => one.trim().split(/\s+/)) as [
    string[],
    string[],
  ];
  const bare = (word = "") => fold(word.replace(/['’]s$/, ""));
  const goesOn = (word = "") => wanted.length > 1 && /^[\p{Lu}\d]/u.test(word);
  const endsClause = (word = "") => /[,:;.)]$/.test(word);
  return (
    UNSPACED.test(name) ||
    words.some((_, at) => {
      const end = at + wanted.length;
      const isLonger =
        (goesOn(words[at - 1]) && !endsClause(words[at - 1])) ||
        (goesOn(words[end]) && !endsClause(words[end - 1]));
      return wanted.every((word, place) => bare(word) === bare(words[at + place])) && !isLonger;
    })
  );
}

export type Likeness = (text: string) => number;

export function likenessTo(wanted: string): Likeness {
  const [exact, folded] = [tidy(wanted), fold(wanted)];
  const [lower, usual, joined] = [
    exact.toLowerCase(),
    canonical(folded),
    folded.replaceAll(" ", ""),
  ];
  const words = usual.split(" ");
  return (text) => {
    const line = tidy(text);
    if (line === exact) return IDENTICAL;
    if (line.toLowerCase() === lower) return 98;
    const other = fold(line);
    if (!folded || !other) return 0;
    if (other === folded || (!/\d \d/.test(other + folded) && other.replaceAll(" ", "") === joined))
      return 94;
    const otherUsual = canonical(other);
    if (otherUsual === usual) return 82;
    if (/[([]/.test(line) && canonical(fold(line.replace(/\(.*?\)|\[.*?\]/g, ""))) === usual)
      return EQUIVALENT;
    const place = ` ${otherUsual} `.indexOf(` ${usual} `);
    const isNegated =
      NEGATION.test(otherUsual.slice(0, place < 0 ? undefined : place)) && !NEGATION.test(usual);
    if (isNegated) return 0;
    if (place >= 0 || (UNSPACED.test(usual) && otherUsual.includes(usual))) return PART;
    const otherWords = otherUsual.split(" ");
    if (words.length > 1 && words.every((word) => otherWords.includes(word))) return SCATTERED;
    return isSlipOf(usual, otherUsual) ? MISTYPED : 0;
  };
}

/** Every item that has the highest score, if that is above nothing. */
export function best<Item>(items: Iterable<Item>, score: (item: Item) => number): [Item[], number] {
  let [leaders, highest]: [Item[], number] = [[], 0];
  for (const item of items) {
    const points = score(item);
    if (points > highest) [leaders, highest] = [[item], points];
    else if (points > 0 && points === highest) leaders.push(item);
  }
  return [leaders, highest];
}
