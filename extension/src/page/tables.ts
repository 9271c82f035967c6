// The cells of each table that is shown. The server works out the headings and the grid.
import type { HtmlTable, RichCell } from "../common/contracts";
import { findAll, isShown } from "./dom";
import { iconMeanings } from "./icons";
import { refOf } from "./refs";
import { oneLine, visibleText } from "./text";

const MARGINS = "nav, aside, [role=navigation], [role=complementary], body > header, body > footer";
// Boldness is only asked about where a heading could be.
const ROWS_THAT_MAY_HEAD = 4;
const BORDER_PIXELS = 2;
const SPACER_PIXELS = 300;
const HEADING_SEARCH_STEPS = 30;

export function readTables(): HtmlTable[] {
  return findAll<HTMLTableElement>("table")
    .filter((table) => table instanceof HTMLTableElement && isShown(table))
    .map(readTable);
}

function readTable(table: HTMLTableElement, at: number, tables: HTMLTableElement[]): HtmlTable {
  const all = Array.from(table.rows);
  const shown = all.filter(isShown);
  const isPresentation = /^(presentation|none)$/.test(table.role ?? "");
  const nestedShare = shareInNestedTables(table);
  const rows = shown.map((row, y) => {
    const cells: (string | RichCell)[] = [];
    for (let cell = row.firstElementChild; cell; cell = cell.nextElementSibling) {
      // A cell hidden by `visibility` keeps its place in the row.
      if (cell instanceof HTMLTableCellElement && cell.checkVisibility()) {
        cells.push(readCell(cell, y, shown));
      }
    }
    return cells;
  });
  return {
    names: namesOf(table),
    rows,
    head_rows: Array.from(table.tHead?.rows ?? []).filter(isShown).length,
    is_partial: Number(table.ariaRowCount) > shown.length || shown.some(isSpacer),
    abuts_previous: abuts(tables[at - 1], table),
    is_presentation: isPresentation,
    nested_share: nestedShare,
    in_margins: table.closest(MARGINS) !== null,
    ref: refOf(table),
  };
}

function abuts(previous: HTMLTableElement | undefined, table: HTMLTableElement): boolean {
  if (previous?.rows.length !== table.rows.length) return false;
  const [left, right] = [previous.getBoundingClientRect(), table.getBoundingClientRect()];
  const gaps = [left.top - right.top, left.bottom - right.bottom, left.right - right.left];
  return gaps.every((gap) => Math.abs(gap) <= BORDER_PIXELS);
}

/** A list that draws only the rows in view holds the others' place with one tall, empty row. */
function isSpacer(row: HTMLTableRowElement, y: number, rows: HTMLTableRowElement[]): boolean {
  const isAtAnEnd = y < ROWS_THAT_MAY_HEAD || y >= rows.length - 2;
  const isEmpty = isAtAnEnd && !row.textContent.trim() && !row.querySelector("img, svg, canvas");
  return isEmpty && row.offsetHeight > SPACER_PIXELS;
}

function readCell(
  cell: HTMLTableCellElement,
  y: number,
  shown: HTMLTableRowElement[],
): string | RichCell {
  const hasAttributes = cell.hasAttributes();
  const text = cellText(cell, hasAttributes);

  const isHeading = cell.localName === "th";
  const isBold = y < ROWS_THAT_MAY_HEAD && !isHeading && isAllBold(cell);
  const across = hasAttributes ? cell.colSpan : 1;
  const down = hasAttributes && cell.rowSpan !== 1 ? rowsCovered(cell, y, shown) : 1;
  return isHeading || isBold || across > 1 || down > 1
    ? [text, isHeading, isBold, across, down]
    : text;
}

/** Most cells are one line of bare text, which needs no look at styles. */
function cellText(cell: HTMLTableCellElement, hasAttributes: boolean): string {
  if (cell.firstElementChild) return visibleText(cell, true) || iconMeanings(cell);
  const text = cell.textContent;
  if (text.includes("\n") && text.trim().includes("\n")) return visibleText(cell, true);
  return hasAttributes && !isShown(cell) ? "" : oneLine(text);
}

/** A span stops at the end of its section, 0 means all of it, and hidden rows do not count. */
function rowsCovered(cell: HTMLTableCellElement, y: number, shown: HTMLTableRowElement[]): number {
  let covered = 1;
  let row = cell.parentElement?.nextElementSibling;
  for (let left = (cell.rowSpan || 65_534) - 1; row && left > 0; left--) {
    if (row === shown[y + covered]) covered++;
    row = row.nextElementSibling;
  }
  return covered;
}

function isAllBold(cell: Element): boolean {
  const texts = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT);
  let hasText = false;
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    const holder = text.parentElement;
    if (!holder || !text.nodeValue?.trim() || holder.closest("sup")) continue;
    if (Number(getComputedStyle(holder).fontWeight) < 600) return false;
    hasText = true;
  }
  return hasText;
}

function shareInNestedTables(table: HTMLTableElement): number {
  let nested = 0;
  for (const inner of table.getElementsByTagName("table")) {
    if (inner.parentElement?.closest("table") === table) nested += inner.textContent.length;
  }
  return nested && nested / table.textContent.length;
}

function namesOf(table: HTMLTableElement): string[] {
  const labels = (table.getAttribute("aria-labelledby") ?? "")
    .split(" ")
    .map((id) => document.getElementById(id));
  const texts = [table.caption, ...labels, headingAbove(table)].map(
    (element) => element?.textContent ?? "",
  );
  return [table.ariaLabel ?? "", ...texts].map(oneLine).filter(Boolean);
}

/** The nearest heading before the table, unless another table lies between them. */
function headingAbove(table: HTMLTableElement): Element | undefined {
  const headings = "h1, h2, h3, h4, h5, h6, [role=heading], summary";
  let node: Element | null = table;
  for (let step = 0; node && step < HEADING_SEARCH_STEPS; step++) {
    const before: Element | null = node.previousElementSibling;
    if (before?.matches(headings)) return before;
    if (before?.matches("table") || before?.querySelector("table")) return undefined;
    const inside = before && Array.from(before.querySelectorAll(headings)).at(-1);
    if (inside) return inside;
    node = before ?? node.parentElement;
  }
  return undefined;
}
