// Whether a row is the one that a pinned target names.
import type { Marks } from "../../common/contracts";
import { fold } from "../../common/likeness";
import { closest, drawnChildren, outwards } from "../dom";
import { columnHeading } from "./captions";
import { HEADING } from "./kinds";
import { digest } from "./marks";
import { clipped, sameAs } from "./meaning";
import type { Cell, Row } from "./rows";
import type { Scan } from "./scan";

const MOST_CELLS_KEPT = 8;
const LONG_LIST = 50;

export function rowMarks(
  { cells }: Row,
  cell: Cell,
): Pick<Marks, "row" | "column" | "cell" | "cells"> {
  return {
    row: cell.text,
    column: clipped(columnHeading(cell.holder)) || undefined,
    cell: cells.indexOf(cell),
    cells:
      cells
        .filter((one) => one !== cell)
        .slice(0, MOST_CELLS_KEPT)
        .map(({ text }) => digest(fold(text)))
        .join(" ") || undefined,
  };
}

/** A card says "Name: Alice" where a table had a column. */
function partsOf({ text }: Cell): string[] {
  return [text, ...text.split(/:\s|\s[·•|—–]\s/)];
}

export function hasCells({ cells }: Row, digests: string): boolean {
  const held = new Set(cells.flatMap(partsOf).map((text) => digest(fold(text))));
  return digests.split(" ").every((one) => held.has(one));
}

/** "104" is in "Order #104", but not in "1042", "104-B" or "104.5". */
export function hasPhrase(text: string, phrase: string): boolean {
  const words = (line: string) =>
    ` ${line
      .split(/\s+/)
      .map((word) => fold(word).replaceAll(" ", "_"))
      .filter(Boolean)
      .join(" ")} `;
  const bare = text.replace(/(?<!\S)\p{L}+[-#](?=\d)/gu, "");
  return !!fold(phrase) && [text, bare].some((one) => words(one).includes(words(phrase)));
}

/** How well a row goes by this name: 0 for not at all. */
export function rowFit(row: Row, name: string, marks: Marks): number {
  if (marks.row && hasPhrase(marks.row, name)) return Number(isSameRow(row, marks.row, marks));
  const isSame = sameAs(name);
  const at = row.cells.findIndex(({ text }) => isSame(text) || hasPhrase(text, name));
  if (at < 0) return 0;
  // A row that only mentions the name, in a later column, gives way to one that it leads.
  return 1 + 2 * Number(row.cells.some(({ text }) => isSame(text))) + Number(at === 0);
}

/** The name must play the same part: Alice's row is not the one that has her as its manager. */
function isSameRow(row: Row, name: string, { column, cell: place, cells }: Marks): boolean {
  const isSame = sameAs(name);
  const isColumn = sameAs(column ?? "");
  return row.cells.some((cell, at) => {
    if (!partsOf(cell).some(isSame)) return false;
    const [label = ""] = isSame(cell.text)
      ? [columnHeading(cell.holder) || row.cells[at - 1]?.text]
      : cell.text.split(": ");
    if (column && isColumn(label)) return true;
    const headings = Array.from(cell.holder.closest("table")?.rows[0]?.cells ?? []);
    if (column && headings.some(({ textContent }) => isColumn(textContent))) return false;
    const isInPlace = at === place || (!place && !!closest(cell.holder, HEADING));
    return (isSame(cell.text) && isInPlace) || (!!cells && hasCells(row, cells));
  });
}

/** The elements whose own text has a word of the name. */
export function holdersOf(name: string, scan: Scan): Element[] {
  const words = new Set(fold(name).split(" "));
  const hasOne = (node: Node) =>
    node instanceof Text &&
    fold(node.data)
      .split(" ")
      .some((word) => words.has(word));
  return scan.saying(name).filter((holder) => drawnChildren(holder).some(hasOne));
}

/** In a long list, the items that hold these. The rest of the page then need not be searched. */
export function itemsAround(holders: Element[]): Element[] | undefined {
  const isItem = (at: Element) => {
    let next: Element | null = at.parentElement?.firstElementChild ?? null;
    for (let count = 0; next && count < LONG_LIST; count++) next = next.nextElementSibling;
    return !!next && !at.matches("td, th, [role*=cell]");
  };
  const items = holders.map(
    (holder) => [...outwards(holder)].find(isItem) ?? closest(holder, "tr") ?? document.body,
  );
  return items.includes(document.body) ? undefined : [...new Set(items)];
}
