// Bringing other rows into a list, and telling when they have come.
import type { ListMoved, MoveList } from "../../common/contracts";
import type { Consent, ListNews } from "../../common/page-api";
import { StepError } from "../../common/protocol";
import { isReacting, noteGesture, until } from "../changes";
import { observed } from "../senses";

import { boxOf, topOf } from "./cells";
import { List } from "./list";
import { roomBeside, SPACER_PIXELS } from "./room";
import { nextFrame, originOf, scrollerOf, scrollTo, stilled } from "./scrolling";
import { CLICKED_MS, turn } from "./turning";

// How long an idle page is given to show a change.

const WATCHED_MS = 700;
const BLANK_MS = 400;
const SCROLLED_MS = 100;

const DRAWING_MS = 200;
const STARTING_MS = 1_000;
const NUDGE_PIXELS = 200;
const OVERLAP_SHARE = 0.25;
const COMPARED_ROWS = 20;

/** A list as it stood before it was moved. */
interface Move {
  list: List;
  signature: string;
  scroller: Element;
  last: Element;
  /** Some of its rows, each with its text and its first words. */
  known: [Element, string, string][];
  size: number;
  neighbours: number;
  /** How many elements come before the last row. */
  before: number;
  wasLoading: boolean;
  isScrolling: boolean;
  isTurning: boolean;
}

let moving: Move | undefined;
const grown = new WeakSet<Element>();

/** Gives how long the list may take to change, if the page shows no sign of work. */
export async function moveList(
  { place, move, control }: MoveList,
  consent: Consent,
): Promise<number> {
  const list = new List(place);
  const [first, last] = list.ends();
  const scroller = scrollerOf(last);
  const [parts, isScrolling] = [list.parts(), move === "sweep" || move === "top"];
  moving = {
    list,
    signature: signatureOf(list, isScrolling),
    scroller,
    last,
    known: [
      ...parts.slice(0, Math.max(parts.indexOf(last), 0)).slice(0, COMPARED_ROWS),
      first,
      last,
    ].map((row) => [row, row.textContent, leadOf(row)]),
    wasLoading: list.showsLoading(),
    size: parts.length,
    neighbours: list.neighbours(),
    isScrolling,
    before: elementsBefore(last, list.root),
    isTurning: move !== "end",
  };
  const offsetOf = (element: Element) => topOf(element) - originOf(scroller);
  const isWindow = scroller === document.scrollingElement;
  switch (move) {
    case "click":
    case "follow":
      turn(control ?? null, consent);
      return CLICKED_MS;
    case "wait":
      return CLICKED_MS;
    case "finish":
      // A pager may be disabled until the page has started up.
      return grown.has(list.root) ? 0 : Math.max(STARTING_MS - performance.now(), 0);
    case "top": {
      const top = isWindow ? Math.min(startOf(first) - originOf(scroller), scroller.scrollTop) : 0;
      if (!scrollTo(scroller, { top })) return 0;
      return roomBeside(first, scroller, "top") > SPACER_PIXELS ? CLICKED_MS : BLANK_MS;
    }
    case "sweep": {
      // Rows that were read stay drawn, so that the server can join the next ones to them, even if
      // the list shifts them as it measures.
      const margin = Math.min(scroller.clientHeight, innerHeight) * OVERLAP_SHARE;
      const stops = [
        offsetOf(list.lastDistinct()) - margin,
        offsetOf(last) - margin,
        offsetOf(last),
        offsetOf(last) + boxOf(last).height - 1,
      ];
      const top = stops.find((stop) => stop > scroller.scrollTop + 1) ?? scroller.scrollTop;
      const hasMoved = scrollTo(scroller, { top });
      if (list.roomBelow() < boxOf(last).height) return hasMoved || list.redraws ? SCROLLED_MS : 0;
      return list.redraws ? CLICKED_MS : BLANK_MS;
    }
    case "end":
      return toEnd(list, last, scroller);
  }
}

/** The top of the blank space that is kept above a row. */
function startOf(row: Element): number {
  let holder = row;
  while (
    holder.parentElement &&
    holder.parentElement !== document.body &&
    holder.getBoundingClientRect().height <= innerHeight * 4
  )
    holder = holder.parentElement;
  return topOf(holder);
}

/** A page watches either for its list's end to come into view, or for its own. */
async function toEnd(list: List, last: Element, scroller: Element): Promise<number> {
  const end = boxOf(last).bottom - originOf(scroller);
  const across = scrollerOf(last, "x");
  let hasMoved =
    across !== document.scrollingElement && scrollTo(across, { left: across.scrollWidth });
  if (scroller !== document.scrollingElement)
    scroller.scrollIntoView({ block: "nearest", behavior: "instant" });
  // Where it is at the end already, a step back lets the page see it get there.
  const back =
    grown.has(list.root) && scroller.scrollTop + scroller.clientHeight >= end
      ? [scroller.scrollTop - NUDGE_PIXELS]
      : [];
  for (const top of [...back, end - scroller.clientHeight / 2, scroller.scrollHeight]) {
    if (!scrollTo(scroller, { top })) continue;
    hasMoved = true;
    for (const _ of [1, 2]) {
      noteGesture();
      await nextFrame();
    }
    if (!back.includes(top) && hasChanged()) break;
  }
  return list.isWatched() || grown.has(list.root) ? WATCHED_MS : hasMoved ? SCROLLED_MS : 0;
}

/** Scrolling through identical rows changes nothing but where they are. */
function signatureOf(list: List, isScrolling: boolean): string {
  const drawn = isScrolling && list.parts().find((row) => row.textContent.trim());
  return `${drawn ? topOf(drawn) - Math.round(originOf(scrollerOf(drawn))) : ""} ${list.signature()}`;
}

function elementsBefore(row: Element, root: Element): number {
  let count = 0;
  for (let at: Element | null = row; at && at !== root; at = at.parentElement)
    count +=
      Array.prototype.indexOf.call(at.parentElement?.children ?? [], at) +
      (at === row ? 0 : earlierChildren(at));
  return count;
}

/** Cards that are laid out in columns are added to each of them. */
function earlierChildren(wrapper: Element): number {
  let count = 0;
  for (let at = wrapper.previousElementSibling; at; at = at.previousElementSibling)
    count += at.childElementCount;
  return count;
}

function hasChanged(): boolean {
  return (
    !!moving &&
    (!moving.list.root.isConnected ||
      signatureOf(moving.list, moving.isScrolling) !== moving.signature)
  );
}

export async function listNews(limitMs: number): Promise<ListNews> {
  if (!moving)
    throw new StepError("page_changed", "The page was replaced while TaskPilot was using it.");
  const { list, wasLoading, size } = moving;
  if (await until(() => hasChanged() && !list.placeholders(), limitMs)) await stilled(list.root);
  if (hasChanged()) {
    if (moving.isScrolling) list.noteRedrawn();
    else grown.add(list.root);
    const isShort = !moving.isScrolling && list.parts().length < size;
    // A page that is drawn a few rows at a time starts out shorter than the last.
    const now = list.signature();
    if (isShort) await until(() => list.signature() !== now, DRAWING_MS);
    const isBeingDrawn =
      list.signature() !== now || ((isShort || list.placeholders()) && isReacting());
    return {
      hasChanged: true,
      isEmptied: list.parts().length < Math.min(size, 2),
      work: isBeingDrawn ? "begun" : list.placeholders(),
    };
  }
  const isLoading = list.showsLoading();
  return {
    hasChanged: false,
    work: isReacting() || (isLoading && !wasLoading) ? "begun" : isLoading ? "standing" : null,
  };
}

/** A new page may be drawn in the same elements, and live figures change in rows that stay. */
function hasOnlyGrown({ list, last, known, size, before, isTurning }: Move): boolean {
  if (elementsBefore(last, list.root) > before) return false;
  if (!last.checkVisibility() || last === list.root || !list.root.contains(last)) return false;
  const isSame = (read: (row: Element) => string, at: 1 | 2) =>
    known.every((row) => row[0].isConnected && read(row[0]) === row[at]);
  return (
    !isTurning ||
    isSame(({ textContent }) => textContent, 1) ||
    (list.parts().length > size && isSame(leadOf, 2))
  );
}

function leadOf(row: Element): string {
  const texts = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text; text = texts.nextNode())
    if (/\p{L}/u.test(text.nodeValue ?? "")) return text.nodeValue ?? "";
  return row.textContent;
}

/** A list that has only grown gives just its new rows, so that a long one costs no more each time. */
export async function readMoved({
  senses,
  is_windowed,
}: MoveList): Promise<Omit<ListMoved, "has_changed">> {
  const { list, last, scroller, neighbours } = moving ?? {};
  const only = list?.root.checkVisibility() && list.neighbours() === neighbours ? list : undefined;
  const isContinued = !!only && !!moving && !is_windowed && hasOnlyGrown(moving);
  const frame = await observed(
    senses,
    { withTops: is_windowed, after: isContinued ? last : undefined },
    only?.root,
  );
  return {
    kind: "list_moved",
    frames: [frame],
    is_continued: isContinued,
    scrolled: scroller ? -Math.round(originOf(scroller)) : 0,
  };
}
