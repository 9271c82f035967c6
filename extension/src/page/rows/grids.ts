// Grids that are tables only by their roles. Their markup need not be in the order that is seen:
// rows are recycled, pinned columns lie in rows of their own, and columns out of view are left out.
import type { HtmlTable, RichCell } from "../../common/contracts";
import { closest, findIn, isShown, parentOf } from "../dom";
import { boxOf, cellText, type Extent, factsOf, rowFacts, topOf } from "./cells";
import { scrollerOf, scrollTo, stilled } from "./scrolling";

export const GRID = "[role=grid], [role=treegrid], [role=table]";
const HEADER = "[role=columnheader], thead th";
const CELL = `[role=cell], [role=gridcell], [role=rowheader], td, th, ${HEADER}`;
const SCREEN_SHARE = 0.9;

/** One row as it is seen. */
interface Line {
  element: Element;
  top: number;
  isHead: boolean;
  scroller: Element;
  /** In how many of the looks across the grid it was drawn. */
  looks: number;
  cells: Map<number, string | RichCell>;
}

function ownParts(grid: Element, selector: string): Element[] {
  return findIn(grid, selector).filter(
    (part) => closest(parentOf(part), GRID) === grid && (part.checkVisibility() || isDrawn(part)),
  );
}

export function isDrawn(part: Element): boolean {
  return (
    isShown(part) ||
    (getComputedStyle(part).display === "contents" && Array.from(part.children).some(isShown))
  );
}

/** The rows below the headings, from the top. */
export function gridRows(grid: Element): Element[] {
  return ownParts(grid, "[role=row]")
    .filter((row) => !row.querySelector(HEADER) && boxOf(row).height > 0)
    .map((row) => [row, topOf(row)] as const)
    .sort((one, other) => one[1] - other[1])
    .map(([row]) => row);
}

export async function readGrid(grid: Element, extent: Extent): Promise<HtmlTable> {
  const lines = new Map<number, Line>();
  const isIndexed = gather(grid, lines);
  const columns = () => [...new Set([...lines.values()].flatMap(({ cells }) => [...cells.keys()]))];
  if (isIndexed && Number(grid.ariaColCount) > columns().length) await gatherAcross(grid, lines);

  const places = columns().sort((one, other) => one - other);
  const looks = [...lines.values()].reduce((most, line) => Math.max(most, line.looks), 0);
  const all = [...lines.values()]
    .filter((line) => line.looks === looks)
    .sort((one, other) => one.top - other.top);
  const head = all.filter(({ isHead }) => isHead);
  const start = extent.after ? topOf(extent.after) : Number.NEGATIVE_INFINITY;
  const pinned = pinnedBelow(all);
  const body = all.filter((line) => !line.isHead && line.top > start && !pinned.includes(line));
  const kept = [...head, ...body, ...pinned];
  return {
    ...factsOf(grid),
    ...rowFacts(
      kept.map(({ element }) => element),
      { withLinks: extent.withLinks },
    ),
    tops: extent.withTops ? kept.map(({ top }) => top) : [],
    rows: kept.map(({ cells }) => places.map((place) => cells.get(place) ?? "")),
    head_rows: head.length,
    foot_rows: pinned.length,
  };
}

/** Rows such as totals, which stay put while the others scroll. */
function pinnedBelow(lines: Line[]): Line[] {
  const body = lines.filter(({ isHead }) => !isHead);
  return body.filter(({ scroller }) => scroller !== body[0]?.scroller);
}

/** Adds the cells that are drawn now. Gives whether they say which columns they are in. */
function gather(grid: Element, lines: Map<number, Line>): boolean {
  const rows = new Map<Element, Element[]>(gridRows(grid).map((row) => [row, []]));
  for (const cell of ownParts(grid, CELL).filter(isInnermost)) {
    const row = closest(cell, "[role=row], tr") ?? (parentOf(cell) as Element);
    rows.set(row, [...(rows.get(row) ?? []), cell]);
  }
  const isIndexed = [...rows.values()].flat().every((cell) => cell.ariaColIndex);
  const parts = new Map<Line, Element[]>();
  for (const [element, marked] of rows) {
    const cells = marked.length ? marked : Array.from(element.children).filter(isShown);
    const [top, isHead] = [topOf(element), cells.some((cell) => cell.matches(HEADER))];
    // A row that is scrolled beneath the headings can be level with them.
    const key = isHead ? top + 0.5 : top;
    const line = lines.get(key) ?? {
      element,
      top,
      isHead,
      scroller: scrollerOf(element),
      looks: 0,
      cells: new Map(),
    };
    if (!line.element.isConnected) line.element = element;
    lines.set(key, line);
    parts.set(line, [...(parts.get(line) ?? []), ...cells]);
  }
  for (const [line, cells] of parts) {
    line.looks++;
    place(line, cells, isIndexed);
  }
  return isIndexed;
}

function isInnermost(cell: Element): boolean {
  return cell.matches(HEADER)
    ? !cell.querySelector(HEADER)
    : !closest(parentOf(cell), "[role$=cell]");
}

function place(line: Line, cells: Element[], isIndexed: boolean): void {
  if (!isIndexed) {
    const sign = getComputedStyle(line.element).direction === "rtl" ? -1 : 1;
    const lefts = new Map(cells.map((cell) => [cell, sign * cell.getBoundingClientRect().left]));
    cells.sort((one, other) => (lefts.get(one) ?? 0) - (lefts.get(other) ?? 0));
  }
  let next = 1;
  for (const cell of cells) {
    const text = cellText(cell, true);
    const content: string | RichCell = line.isHead
      ? [groupsOver(cell) + text, true, false, 1, 1]
      : text;
    next = (isIndexed && Number(cell.ariaColIndex)) || next;
    for (let left = Number(cell.ariaColSpan ?? cell.getAttribute("colspan")) || 1; left > 0; left--)
      line.cells.set(next++, content);
  }
}

/** Some grids put a column's heading inside that of its group. */
function groupsOver(heading: Element): string {
  const group = closest(parentOf(heading), HEADER);
  const title = group?.firstElementChild;
  return group && title && !title.querySelector(HEADER)
    ? `${groupsOver(group)}${cellText(title, true)} `
    : "";
}

async function gatherAcross(grid: Element, lines: Map<number, Line>): Promise<void> {
  const scroller = gridRows(grid)
    .map((row) => scrollerOf(row, "x"))
    .find((box) => grid.contains(box) || (box.contains(grid) && box !== document.scrollingElement));
  if (!scroller) return;
  const [was, sign] = [
    scroller.scrollLeft,
    getComputedStyle(scroller).direction === "rtl" ? -1 : 1,
  ];
  const step = Math.max(scroller.clientWidth * SCREEN_SHARE, 1);
  // Pinned columns may hide a part of each screen, but what is beneath them is drawn.
  for (let left = 0; left < scroller.scrollWidth - scroller.clientWidth + step; left += step) {
    if (scrollTo(scroller, { left: left * sign })) await stilled(grid);
    gather(grid, lines);
  }
  if (scrollTo(scroller, { left: was })) await stilled(grid);
  gather(grid, lines);
}
