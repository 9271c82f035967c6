// The cells of each table that is shown. The server works out the headings and the grid.
import type { HtmlTable, RichCell } from "../../common/contracts";
import { findAll, isShown } from "../dom";
import { cellText, type Extent, factsOf, rowFacts } from "./cells";
import { GRID, gridRows, readGrid } from "./grids";

// Boldness is only asked about where a heading could be.
const ROWS_THAT_MAY_HEAD = 4;
const BORDER_PIXELS = 2;

export async function readTables(extent: Extent, only?: Element): Promise<HtmlTable[]> {
  const all = only ? [only] : findAll(`table, ${GRID}`).filter(isShown);
  const grids = all.filter((one) => !(one instanceof HTMLTableElement) && gridRows(one).length);
  const read: HtmlTable[] = [];
  for (const [at, one] of all.entries()) {
    if (grids.includes(one)) read.push(await readGrid(one, extent));
    else if (one instanceof HTMLTableElement && !grids.includes(one.closest(GRID) ?? one))
      read.push({ ...readTable(one, extent), abuts_previous: abuts(all[at - 1], one) });
  }
  return read;
}

function readTable(table: HTMLTableElement, extent: Extent): HtmlTable {
  const all = Array.from(table.rows);
  const head = Array.from(table.tHead?.rows ?? []).filter(isShown);
  const rest = all.slice(table.tHead?.rows.length);
  const start = rest.indexOf(extent.after as HTMLTableRowElement) + 1;
  const shown = [
    ...head,
    ...rest.slice(start).filter((row) => isShown(row) && !isForMeasuring(row)),
  ];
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
    ...factsOf(table),
    ...rowFacts(shown, extent),
    rows,
    head_rows: head.length,
    foot_rows: Array.from(table.tFoot?.rows ?? []).filter(isShown).length,
    is_presentation: /^(presentation|none)$/.test(table.role ?? ""),
    nested_share: shareInNestedTables(table),
  };
}

/** A copy of the headings, with no height, by which a script finds the columns' widths. */
function isForMeasuring(row: HTMLTableRowElement): boolean {
  return row.hasAttributes() && row.ariaHidden === "true" && row.offsetHeight === 0;
}

function abuts(previous: Element | undefined, table: HTMLTableElement): boolean {
  if (!(previous instanceof HTMLTableElement) || previous.rows.length !== table.rows.length)
    return false;
  const [left, right] = [previous.getBoundingClientRect(), table.getBoundingClientRect()];
  const gaps = [left.top - right.top, left.bottom - right.bottom, left.right - right.left];
  return gaps.every((gap) => Math.abs(gap) <= BORDER_PIXELS);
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
