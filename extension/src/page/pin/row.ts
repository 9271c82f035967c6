// Whether an element is to be called by its row, and by which of the row's texts.
import type { Marks } from "../../common/contracts";
import { best, fold } from "../../common/likeness";
import { closest, findIn, holds } from "../dom";
import { CHECKABLE, CONTROL, FIELD, HEADING } from "../resolve/kinds";
import { digest } from "../resolve/marks";
import { isBareAction } from "../resolve/meaning";
import { hasPhrase, rowMarks } from "../resolve/row-names";
import {
  type Cell,
  isCard,
  isLabel,
  isNameLike,
  needsItsRow,
  type Row,
  SHORT_NAME,
} from "../resolve/rows";
import type { Subject } from "./subject";

export interface RowName {
  name: string;
  marks: Partial<Marks>;
}

const MOST_FIELDS = 2;
const MOST_TRIED = 4;

/** Times, prices and counts change while the row stays the same. */
const PASSING =
  /\bago\b|\b(today|yesterday|now)\b|\d:\d\d|\p{Sc}|%|\d[/.-]\d\d?[/.-]\d|^\d{1,2}\.?$|^\d[\d,.]* \p{Ll}+$/u;

/** Even the only row of a list is named, or the next one to stand there would be taken for it. */
export function isInAList({ element, name = "" }: Subject, row: Row): boolean {
  if (!needsItsRow(element, name, row)) return false;
  const fields = findIn(row.box, `:is(${FIELD}):not(${CHECKABLE})`);
  if (row.box.matches("tr, [role=row]")) return true;
  if (
    fields.length > MOST_FIELDS ||
    closest(element, "nav, [role=menu], [role=tablist], [role=listbox]")
  )
    return false;
  if (element.matches(FIELD) && row.box.matches("section, fieldset")) return false;
  if (row.isListed || (isCard(row.box, row.cells) && fields.length < MOST_FIELDS)) return true;
  if (!row.cells.some(isNameLike)) return false;
  return element.matches(CONTROL) && !fields.length && (!name || isBareAction(name));
}

/** The ways to call the row, the best first. */
export function rowNames({ element, name }: Subject, row: Row, sentence: string): RowName[] {
  const cells = row.cells.filter(
    (cell) => !isLabel(cell) && !holds(element, cell.holder) && cell.text !== name,
  );
  const said = (cell: Cell) =>
    hasPhrase(sentence, cell.text) ? cell.text : partSaid(cell.text, sentence, name ?? "");
  const merit = (cell: Cell) =>
    (said(cell) === cell.text ? 16 : said(cell) ? 8 : 0) +
    (PASSING.test(cell.text) ? 0 : 4) +
    (cell.text.length > SHORT_NAME ? 0 : 2) +
    Number(!!closest(cell.holder, `${HEADING}, th`));
  const core = row.core?.filter((one) => !isLabel(one) && !PASSING.test(one.text)) ?? [];
  const besideOf = ({ text }: Cell) =>
    core[0] && !core.some((one) => one.text === text) ? digest(fold(core[0].text)) : undefined;
  return cells
    .toSorted((one, other) => merit(other) - merit(one))
    .slice(0, MOST_TRIED)
    .map((cell) => ({
      name: said(cell) ?? cell.text,
      marks: { ...rowMarks(row, cell), beside: besideOf(cell) },
    }));
}

/** The longest run of the sentence's words that is in the text, if it reads as a name or a number. */
function partSaid(text: string, sentence: string, own: string): string | undefined {
  const words = text
    .split(/\s+|(?<=^\p{L}+)[-#](?=\d)/u)
    .slice(0, 12)
    .map((word) => word.replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu, ""));
  const runs = words.flatMap((_, from) =>
    words.slice(from, from + 5).map((_, more) => words.slice(from, from + more + 1).join(" ")),
  );
  const isName = (run: string) =>
    /^[\p{Lu}\d]/u.test(run) && fold(run).length > 2 && !hasPhrase(own, run);
  return best(runs, (run) =>
    isName(run) && hasPhrase(sentence, run) && hasPhrase(text, run) ? run.length : 0,
  )[0][0];
}
