// Bringing other rows into a list, and telling when they have come.
import type { ListMoved, MoveList } from "../../common/contracts";
import type { Consent, ListNews } from "../../common/page-api";
import { StepError } from "../../common/protocol";
import { isSameSite } from "../../common/urls";
import { formSubmittedBy, posts, requireConsent, soundsCommitting } from "../act/consent";
import { pressAndRelease } from "../act/input";
import { isReacting, noteAction, noteGesture, until } from "../changes";
import { elementOf } from "../refs";
import { observed } from "../senses";
import { visibleText } from "../text";
import { boxOf, destinationOf, topOf } from "./cells";
import { List } from "./list";
import { nextFrame, originOf, scrollerOf, scrollTo, stilled } from "./scrolling";

// How long an idle page is given to show a change.
const CLICKED_MS = 1_500;
const WATCHED_MS = 700;
const BLANK_MS = 400;
const SCROLLED_MS = 100;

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
  wasLoading: boolean;
  isScrolling: boolean;
  isTurning: boolean;
}

let moving: Move | undefined;
let linesBefore = new Set<string>();

/** Gives how long the list may take to change, if the page shows no sign of work. */
export async function moveList(
  { place, move, control }: MoveList,
  consent: Consent,
): Promise<number> {
  const list = new List(place);
  const [first, last] = list.ends();
  const scroller = scrollerOf(last);
  const parts = list.parts();
  moving = {
    list,
    signature: list.signature(),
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
    isScrolling: move === "sweep" || move === "top",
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
      return 0;
    case "top": {
      const top = isWindow ? Math.min(startOf(first) - originOf(scroller), scroller.scrollTop) : 0;
      return scrollTo(scroller, { top }) ? SCROLLED_MS : 0;
    }
    case "sweep": {
      // Rows that were read stay drawn, so that the server can join the next ones to them.
      const [anchor = last] = [list.lastDistinct(), last].filter(
        (row) => offsetOf(row) > scroller.scrollTop + 1,
      );
      const hasMoved = scrollTo(scroller, { top: Math.max(offsetOf(anchor), scroller.scrollTop) });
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
  let hasMoved = false;
  for (const top of [end - scroller.clientHeight / 2, scroller.scrollHeight]) {
    if (scroller !== document.scrollingElement)
      scroller.scrollIntoView({ block: "nearest", behavior: "instant" });
    if (!scrollTo(scroller, { top })) continue;
    hasMoved = true;
    for (const _ of [1, 2]) {
      noteGesture();
      await nextFrame();
    }
    if (hasChanged()) break;
  }
  const isWatched =
    list.showsLoading() ||
    list
      .sequel()
      .some((near) => !near.textContent.trim() && !near.matches("br, hr, img, :has(img, input)"));
  return isWatched ? WATCHED_MS : hasMoved ? SCROLLED_MS : 0;
}

function hasChanged(): boolean {
  return (
    !!moving && (!moving.list.root.isConnected || moving.list.signature() !== moving.signature)
  );
}

export async function listNews(limitMs: number): Promise<ListNews> {
  if (!moving)
    throw new StepError("page_changed", "The page was replaced while TaskPilot was using it.");
  const { list, wasLoading, size } = moving;
  if (await until(() => hasChanged() && !list.placeholders(), limitMs)) await stilled(list.root);
  if (hasChanged()) {
    if (moving.isScrolling) list.noteRedrawn();
    // A page that is drawn a few rows at a time starts out shorter than the last.
    const isBeingDrawn = (list.parts().length < size || list.placeholders()) && isReacting();
    return { hasChanged: true, work: isBeingDrawn ? "begun" : list.placeholders() };
  }
  const isLoading = list.showsLoading();
  return {
    hasChanged: false,
    work: isReacting() || (isLoading && !wasLoading) ? "begun" : isLoading ? "standing" : null,
  };
}

/** A new page may be drawn in the same elements, and live figures change in rows that stay. */
function hasOnlyGrown({ list, last, known, size, isTurning }: Move): boolean {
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

export function turnPage(control: number, consent: Consent): number {
  linesBefore = new Set(visibleText(document.documentElement).split("\n"));
  turn(control, consent);
  return CLICKED_MS;
}

/** A clock or a counter changes by itself, and is no new page. */
export async function pageNews(limitMs: number): Promise<ListNews> {
  const wordsOf = (line: string) => line.replace(/\d+/g, "");
  const known = new Set([...linesBefore].map(wordsOf));
  const differs = () => {
    const lines = visibleText(document.documentElement)
      .split("\n")
      .filter((line) => !linesBefore.has(line) && !/^\W*loading/i.test(line));
    return lines.length > 1 || lines.some((line) => !known.has(wordsOf(line)));
  };
  const hasChanged = await until(differs, limitMs);
  return { hasChanged, work: !hasChanged && isReacting() ? "begun" : null };
}

/** A banner over the pager is no reason not to read on, so it is pressed wherever it lies. */
function turn(ref: number | null, consent: Consent): void {
  const control = elementOf(ref);
  if (!control)
    throw new StepError("page_changed", "The pager was replaced just as it was to be used.");
  const url = destinationOf(control);
  if (url && !isSameSite(url, location.href))
    throw new StepError("wrong_origin", "The next page is on another site.");
  // In a form of several parts, Next sends what has been entered.
  if (posts(formSubmittedBy(control), control) || soundsCommitting(control.textContent))
    requireConsent("turn the page, which sends a form", "Next", consent);
  noteAction();
  if (url && control.matches("link, [target=_blank]")) location.assign(url);
  else pressAndRelease(control);
}
