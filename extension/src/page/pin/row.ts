// By which of its row's texts an element is to be called.
import type { Marks } from "../../common/contracts";
import { best, fold } from "../../common/likeness";
import { closest, holds } from "../dom";
import { DIALOG, HEADING, ROW } from "../resolve/kinds";
import { digest } from "../resolve/marks";
import { hasPhrase, rowMarks } from "../resolve/row-names";
import { type Cell, isLabel, isTally, type Row, SHORT_NAME } from "../resolve/rows";
import type { Subject } from "./subject";

export interface RowName {
  name: string;
  marks: Partial<Marks>;
}

const MOST_TRIED = 4;

/** Times, prices and counts change while the row stays the same. */
const PASSING =
  /\bago\b|\b(today|yesterday|now)\b|\d:\d\d|\p{Sc}|%|\d[/.-]\d\d?[/.-]\d|^\d{1,2}\.?$|^\d[\d,.]* \p{Ll}+$/u;

/** Its texts, less those that belong to the element, to a dialog, or to a list that only lies near. */
export function namingCells({ element, name }: Subject, { cells, isListed }: Row): Cell[] {
  const title = closest(element, DIALOG)?.querySelector(HEADING);
  const isAnothers = (cell: Cell) =>
    isTally(cell) ||
    (!!title && holds(title, cell.holder)) ||
    !holds(closest(cell.holder, ROW) ?? element, element);
  return cells.filter(
    (cell) =>
      !isLabel(cell) &&
      !holds(element, cell.holder) &&
      cell.text !== name &&
      (isListed || !isAnothers(cell)),
  );
}

/** The ways to call the row, the best first. */
export function rowNames(subject: Subject, row: Row, sentence: string): RowName[] {
  const { name } = subject;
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
  return namingCells(subject, row)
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
