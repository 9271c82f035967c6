// A table, grid or list that the server has chosen, as it stands in the page now.
import type { ListPlace } from "../../common/contracts";
import type { ListNews } from "../../common/page-api";
import { StepError } from "../../common/protocol";
import { BUSY } from "../changes";
import { drawnChildren, findIn, holds, isShown, outwards } from "../dom";
import { elementOf } from "../refs";
import { visibleText } from "../text";
import { boxOf, lastRead, topOf } from "./cells";
import { GRID, gridRows, isDrawn } from "./grids";
import { roomBeside, SPACER_PIXELS } from "./room";
import { scrollerOf } from "./scrolling";

const SIGNED_ROWS = 50;
const NEAR_LEVELS = 3;
const LONGEST_SIGN = 300;
const LOADER = `${BUSY}, [class*=spinner i], [class*=loader i], [class*=skeleton i]`;
const SAYS_LOADING = /^\W*(loading|please wait|processing|fetching)\b.{0,25}$/i;
const PAGER = "[class*=pagin i], [class*=pager i]";

const redrawn = new WeakSet<Element>();

export class List {
  readonly root: Element;

  constructor(private readonly place: ListPlace) {
    const root = elementOf(place.ref);
    if (!root)
      throw new StepError("page_changed", "The list was replaced while it was being read.");
    this.root = root;
  }

  get isTable(): boolean {
    return this.root.matches(`table, ${GRID}`) && !this.place.last_row;
  }

  /** It has been seen to draw other rows as it was scrolled. */
  get redraws(): boolean {
    return redrawn.has(this.root);
  }

  noteRedrawn(): void {
    redrawn.add(this.root);
  }

  /** Its rows, or the elements that hold them, with any spacers. */
  parts(): Element[] {
    const { root } = this;
    if (root instanceof HTMLTableElement)
      return Array.from(root.tBodies).flatMap((body) => Array.from(body.rows));
    if (this.isTable) return gridRows(root);
    const row = elementOf(this.place.last_row ?? null);
    let parts = [root];
    do parts = drawnChildren(parts[0] ?? root).filter((child) => child instanceof Element);
    while (parts.length === 1 && parts[0] !== row && parts[0]?.childElementCount);
    return parts;
  }

  /** The first and the last row, as they were when the server last read them. */
  ends(): [Element, Element] {
    const { first_row = null, last_row = null } = this.place;
    const known = [elementOf(first_row), elementOf(last_row)];
    if (known[0] && known[1]) return [known[0], known[1]];
    const parts = this.parts();
    const isData = (row: Element) => isDrawn(row) && !!row.textContent.trim() && !isPagerRow(row);
    const first = known[0] ?? parts.find(isData) ?? this.root;
    const scroller = scrollerOf(first);
    const isOwn = (row: Element) => isData(row) && scrollerOf(row) === scroller;
    const last = parts.findLast((row) => lastRead.has(row) && isOwn(row)) ?? parts.findLast(isOwn);
    return [first, known[1] ?? last ?? this.root];
  }

  /** The lowest row that is unlike the last one, if identical rows come last. */
  lastDistinct(): Element {
    const [, last] = this.ends();
    const above = this.parts().filter((row) => textOf(row).trim() && topOf(row) < topOf(last));
    above.sort((one, other) => topOf(other) - topOf(one));
    const at = above.findIndex((row) => textOf(row) !== textOf(last));
    return (at > 0 && above[at]) || last;
  }

  roomBelow(): number {
    const [, last] = this.ends();
    return roomBeside(last, scrollerOf(last), "bottom");
  }

  /** Grows if more rows come in an element of their own, beside those that there are. */
  neighbours(): number {
    const alike = (at: Element) =>
      Array.from(at.parentElement?.children ?? []).filter(
        (other) =>
          other.localName === at.localName &&
          other.className === at.className &&
          other.textContent.trim(),
      ).length;
    return [...outwards(this.root)].slice(0, NEAR_LEVELS).reduce((sum, at) => sum + alike(at), 0);
  }

  /** Differs whenever other rows are drawn. */
  signature(): string {
    const parts = this.parts();
    const signed =
      parts.length > 2 * SIGNED_ROWS
        ? [...parts.slice(0, SIGNED_ROWS), ...parts.slice(-SIGNED_ROWS)]
        : parts;

    const placeOf = (row: Element) =>
      row instanceof HTMLElement && row.style.length
        ? `${row.style.top}${row.style.transform}`
        : "";
    const said = signed.map((row) => (isDrawn(row) ? textOf(row) + placeOf(row) : ""));
    return `${parts.length} ${this.neighbours()} ${said.join("\n")}`;
  }

  /** Its rows say that they are loading, or are blank, as the rows that pad a page may always be. */
  placeholders(): ListNews["work"] {
    if (!this.root.isConnected) return null;
    const last = this.parts().slice(-SIGNED_ROWS).filter(isDrawn);
    const isBlank = (row: Element) => !textOf(row).trim() && !row.querySelector("img");
    const waiting = last.filter(
      (row) =>
        [row.firstElementChild, row].some((part) => SAYS_LOADING.test(part?.textContent ?? "")) ||
        row.matches("[class*=skeleton i], :has([class*=skeleton i])"),
    ).length;
    const blank = last.filter(isBlank);
    if (
      this.root.matches("[aria-busy=true]") ||
      waiting > 1 ||
      (waiting && waiting + blank.length >= last.length)
    )
      return "begun";
    const hollow = blank.filter((row) => row.childElementCount > 1);
    return hollow.length > 1 || blank.length === last.length ? "standing" : null;
  }

  /** What comes just after its rows, where a page that loads more says so or watches for it. */
  sequel(): Element[] {
    const [, last] = this.ends();
    const after: Element[] = [];
    let levels = NEAR_LEVELS;
    for (const at of outwards(last)) {
      if (at === document.body || (holds(at, this.root) && !levels--)) break;
      for (
        let next = at.nextElementSibling, n = 0;
        next && n < 3;
        next = next.nextElementSibling, n++
      )
        if (next.checkVisibility()) after.push(next);
    }
    return after;
  }

  showsLoading(): boolean {
    return this.sequel().some((near) =>
      [near, ...findIn(near, LOADER)].some(
        (one) =>
          isShown(one) &&
          (one.matches(LOADER)
            ? boxOf(one).width > 0
            : one.textContent.length < LONGEST_SIGN && SAYS_LOADING.test(visibleText(one))),
      ),
    );
  }

  /** An empty element at its end is how most pages tell that it has been scrolled to. */
  isWatched(): boolean {
    const isEmpty = (near: Element) =>
      !near.textContent.trim() && !near.matches("br, hr, img, p, :has(img, input, button, a)");
    return this.sequel().some(isEmpty) || this.showsLoading();
  }

  runsOutOfView(): boolean {
    const [, last] = this.ends();
    const [box, panel] = [boxOf(last), scrollerOf(last).getBoundingClientRect()];
    return box.bottom > Math.min(innerHeight, panel.bottom) || box.right > innerWidth;
  }

  /** Room is kept, above or below, for rows that are not drawn. */
  isWindowed(): boolean {
    const [first, last] = this.ends();
    const scroller = scrollerOf(last);
    const isPanel = scroller !== document.scrollingElement;
    const slack = isPanel ? boxOf(last).height * 0.9 : SPACER_PIXELS;
    const room = Math.max(roomBeside(first, scroller, "top"), roomBeside(last, scroller, "bottom"));
    return room > slack || (isPanel && this.hasRowsBelow());
  }

  hasRowsBelow(): boolean {
    if (this.redraws && this.roomBelow() > SPACER_PIXELS) return true;
    if (!this.isTable) return false;
    const [, last] = this.ends();
    const spacer = this.parts().at(-1);
    if (
      spacer &&
      !spacer.textContent.trim() &&
      !spacer.querySelector("img, svg, canvas") &&
      spacer.getBoundingClientRect().height > SPACER_PIXELS
    )
      return true;
    const stated = Number(this.root.ariaRowCount);
    // Rows of totals are counted too.
    const footers = 2;
    if (last.ariaRowIndex) return stated > Number(last.ariaRowIndex) + footers;
    return (
      scrollerOf(last) === document.scrollingElement &&
      stated > this.parts().length + footers &&
      !this.isScrolled()
    );
  }

  private isScrolled(): boolean {
    return (
      roomBeside(this.ends()[0], document.scrollingElement ?? this.root, "top") > SPACER_PIXELS
    );
  }
}

function textOf(row: Element): string {
  return row.textContent || (row.shadowRoot?.textContent ?? "");
}

/** Some tables keep their page numbers in a row of their own. */
function isPagerRow(row: Element): boolean {
  const cell = row.childElementCount === 1 ? row.firstElementChild : null;
  return row.matches(PAGER) || (cell instanceof HTMLTableCellElement && cell.colSpan > 1);
}
