// Whether a row is the one that a pinned target names.
import type { Marks } from "../../common/contracts";
import { fold } from "../../common/likeness";
import { closest, drawnChildren, outwards } from "../dom";
import { captionText, columnHeading } from "./captions";
import { HEADING } from "./kinds";
import { digest } from "./marks";
import { clipped, sameAs } from "./meaning";
import type { Cell, Row } from "./rows";
import type { Scan } from "./scan";

const MOST_CELLS_KEPT = 8;
const KEYED = "keyed";
const LONG_LIST = 50;

export function rowMarks(row: Row, cell: Cell): Partial<Marks> {
  const { cells } = row;
  return {
    row: cell.text,
    layout: layoutOf(row),
    column: clipped(keyOf(cell)) || undefined,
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

export function hasCells(cells: Cell[], digests: string): boolean {
  const held = new Set(cells.flatMap(partsOf).map((text) => digest(fold(text))));
  return digests.split(" ").every((one) => held.has(one));
}

/** "104" is in "Order #104", but not in "1042", "104-B" or "104.5". */
export function hasPhrase(text: string, phrase: string): boolean {
  const words = (line: string) =>
    ` ${line
      .split(/\s+/)
      .map((word) => fold(word.replace(/['’]s\b/, "")).replaceAll(" ", "_"))
      .filter(Boolean)
      .join(" ")} `;
  const bare = text.replace(/(?<!\S)\p{L}+[-#](?=\d)/gu, "");
  return !!fold(phrase) && [text, bare].some((one) => words(one).includes(words(phrase)));
}

/** How well a row goes by this name: 0 for not at all. */
export function rowFit(row: Row, name: string, marks: Marks): number {
  if (marks.row && hasPhrase(marks.row, name)) return Number(isSameRow(row, marks.row, marks));
  const isSame = sameAs(name);
  const { cells } = row;
  // Where the place of the name is known, a row that mentions it in another is not meant.
  const isPlaced = (at: number) => typeof marks.cell !== "number" || isInPlace(row, at, marks);
  const places = cells.flatMap(({ text }, at) =>
    (isSame(text) || hasPhrase(text, name)) && isPlaced(at) ? at : [],
  );
  if (!places.length) return 0;
  const isWhole = places.some((at) => isSame(cells[at]?.text ?? ""));
  return 1 + 2 * Number(isWhole) + Number(places[0] === 0);
}

/** The name must play the same part: Alice's row is not the one that has her as its manager. */
function isSameRow(row: Row, name: string, marks: Marks): boolean {
  const { cells, beside, is_echoed } = marks;
  const isSame = sameAs(name);
  if (beside && !hasCells(row.cells, beside)) return false;
  return row.cells.some((cell, at) => {
    if (!partsOf(cell).some(isSame)) return false;
    const byColumn = isInColumn(row, at, marks);
    if (byColumn !== undefined) return byColumn;
    if (isSame(cell.text) && isInPlace(row, at, marks)) return true;
    const others = row.cells.filter((other) => other !== cell || !isSame(cell.text));
    return !!cells && !is_echoed && hasCells(others, cells);
  });
}

/** Nothing, if the row has no such column. */
function isInColumn({ cells }: Row, at: number, { column }: Marks): boolean | undefined {
  const cell = cells[at];
  if (!column || !cell) return undefined;
  const isColumn = sameAs(column);
  const keys = [keyOf(cell), cells[at - 1]?.text, cell.text.split(": ")[0]];
  if (keys.some((key) => key && isColumn(key))) return true;
  // An empty cell has no text, so its column is missing from this row alone.
  const titles = cell.holder.closest("table")?.rows[0]?.cells ?? [];
  return [...cells.map(keyOf), ...Array.from(titles, captionText)].some(isColumn)
    ? false
    : undefined;
}

function isInPlace(row: Row, at: number, marks: Marks): boolean {
  const { cell: place, layout } = marks;
  const { key, holder = null } = row.cells[at] ?? {};
  const leads = !place && layout !== KEYED && !key && (!at || !!closest(holder, HEADING));
  return isInColumn(row, at, marks) ?? (leads || (at === place && layout === layoutOf(row)));
}

export function layoutOf({ box, cells }: Row): string {
  const tags = cells.slice(0, 2).map(({ holder }) => holder.localName);
  return cells.some(({ key }) => key) ? KEYED : clipped([box.localName, ...tags].join(" "));
}

function keyOf({ key, holder }: Cell): string {
  return key ?? columnHeading(holder);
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
