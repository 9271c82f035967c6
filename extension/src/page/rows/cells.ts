// What is read in the same way from a table and from a grid.
import type { HtmlTable } from "../../common/contracts";
import { soundsCommitting } from "../act/consent";
import { findIn, isShown } from "../dom";
import { iconMeanings } from "../icons";
import { refOf } from "../refs";
import { oneLine, visibleText } from "../text";

const MARGINS = "nav, aside, [role=navigation], [role=complementary], body > header, body > footer";
const HEADING_SEARCH_STEPS = 30;
const LAST_ROWS = 10;

/** The last rows of each reading. Any that follow them have come since. */
export const lastRead = new WeakSet<Element>();

/** How much is wanted. */
export interface Extent {
  /** Only the headings, and the rows that follow this one. */
  after?: Element;
  withTops?: boolean;
  withLinks?: boolean;
}

export function factsOf(table: Element): Omit<HtmlTable, "rows" | "head_rows"> {
  return {
    ref: refOf(table),
    names: namesOf(table),
    in_margins: table.closest(MARGINS) !== null,
    abuts_previous: false,
    is_presentation: false,
    nested_share: 0,
  };
}

export function rowFacts(
  rows: Element[],
  { withTops, withLinks }: Extent,
): Pick<HtmlTable, "tops" | "links"> {
  for (const row of rows.slice(-LAST_ROWS)) lastRead.add(row);
  return { tops: withTops ? rows.map(topOf) : [], links: withLinks ? rows.map(linkOf) : [] };
}

/** A row of a CSS grid may have no box but those of its cells. */
export function boxOf(row: Element): DOMRect {
  const box = row.getBoundingClientRect();
  return box.width || box.height ? box : (row.lastElementChild ?? row).getBoundingClientRect();
}

export function topOf(element: Element): number {
  return Math.round(boxOf(element).top);
}

/** Where a link leads, if that is another document. */
export function destinationOf(link: Element): string {
  const isLink = link instanceof HTMLAnchorElement || link instanceof HTMLLinkElement;
  const isOnward =
    isLink && /^https?:/.test(link.href) && !/^\s*(#|$)/.test(link.getAttribute("href") ?? "");
  return isOnward ? link.href : "";
}

/** Opening a link such as "Delete" could do just that. */
function linkOf(row: Element): string {
  const links = findIn(row, "a[href]").filter(
    (link) => destinationOf(link) && isShown(link) && !soundsCommitting(link.textContent),
  );
  const link = links.find((one) => one.textContent.trim()) ?? links[0];
  return link ? destinationOf(link) : "";
}

/** Most cells are one line of bare text, which needs no look at styles. */
export function cellText(cell: Element, hasAttributes: boolean): string {
  if (cell.firstElementChild) return visibleText(cell, true) || iconMeanings(cell);
  const text = cell.textContent;
  if (text.includes("\n") && text.trim().includes("\n")) return visibleText(cell, true);
  return hasAttributes && !isShown(cell) ? "" : oneLine(text);
}

function namesOf(table: Element): string[] {
  const labels = (table.getAttribute("aria-labelledby") ?? "")
    .split(" ")
    .map((id) => document.getElementById(id));
  const texts = [
    table instanceof HTMLTableElement ? table.caption : null,
    ...labels,
    headingAbove(table),
  ].map((element) => element?.textContent ?? "");
  return [table.ariaLabel ?? "", ...texts].map(oneLine).filter(Boolean);
}

/** The nearest heading before the table, unless another table lies between them. */
function headingAbove(table: Element): Element | undefined {
  const headings = "h1, h2, h3, h4, h5, h6, [role=heading], summary";
  const tables = "table, [role=table], [role=grid]";
  let node: Element | null = table;
  for (let step = 0; node && step < HEADING_SEARCH_STEPS; step++) {
    const before: Element | null = node.previousElementSibling;
    if (before?.matches(headings)) return before;
    if (before?.matches(tables) || before?.querySelector(tables)) return undefined;
    const inside = before && Array.from(before.querySelectorAll(headings)).at(-1);
    if (inside) return inside;
    node = before ?? node.parentElement;
  }
  return undefined;
}
