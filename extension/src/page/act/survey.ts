// Finds a target's matches in this frame, and keeps them for the gesture that follows.
import { SAME } from "../../common/likeness";
import {
  type FrameView,
  type Purpose,
  type Query,
  SHIM_SOUGHT,
  type Survey,
} from "../../common/page-api";
import { isPinned } from "../../common/pinned";
import { StepError } from "../../common/protocol";
import { parsed } from "../changes";
import { focused, isInSight } from "../dom";
import { lastFilled } from "../fill/filled";
import { describe, type Match, resolve, whereabouts } from "../resolve";
import { controlNames } from "../resolve/controls";
import { findFields, namesOf } from "../resolve/fields";
import { BUTTON, FIELD, FILE_FIELD } from "../resolve/kinds";
import { resolvePinned } from "../resolve/pinned";
import { Scan } from "../resolve/scan";
import { inScope, rowsNamed } from "../resolve/scopes";
import { Search } from "../resolve/search";
import { labelFor } from "./complaints";
import { downloadLinks } from "./files";
import { reach } from "./reach";
import { dialogButtons, submitButtons } from "./submit";

const MOST_DESCRIBED = 12;

export const surveyed = {
  purpose: "see" as Purpose,
  isPinned: false,
  matches: [] as Match[],
  frames: [] as HTMLIFrameElement[],
  roots: [] as Node[],
};

export async function survey(query: Query, siblings: FrameView[] | null): Promise<Survey | null> {
  const place = siblings ? placeAmong(siblings) : 0;
  if (place < 0) return null;
  await parsed();
  const isWhollyInScope = !!siblings?.[place]?.isInScope;
  const target = isWhollyInScope ? { ...query.target, within: null } : query.target;
  const scan = scanFor({ ...query, target });
  const frames = scan.frames.filter(isInSight);
  const [matches, inside] = find({ ...query, target }, frames, scan);
  Object.assign(surveyed, {
    purpose: query.purpose,
    isPinned: !!target.marks,
    matches,
    frames,
    roots: [...new Set([document, ...scan.roots])],
  });
  const [entry] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return {
    count: matches.length,
    score: matches[0]?.score ?? 0,
    newName: matches[0]?.isRenamed ? matches[0].name : undefined,
    isDoubtful: matches[0]?.isDoubtful,
    described:
      (matches.length > 1 || frames.length || siblings) && query.purpose !== "form"
        ? matches.slice(0, MOST_DESCRIBED).map((match) => describe(match) + whereabouts(match))
        : [],
    frames: frames.map((frame) => ({
      index: indexOf(frame.contentWindow, window),
      width: frame.clientWidth,
      height: frame.clientHeight,
      isInScope: isWhollyInScope || inside.has(frame),
    })),
    place,
    origin: window.origin,
    isShimmed: !dispatchEvent(new Event(SHIM_SOUGHT, { cancelable: true })),
    loadedMsAgo: entry?.loadEventStart ? performance.now() - entry.loadEventStart : 0,
  };
}

function scanFor({ target, purpose }: Query): Scan {
  if (isPinned(target)) return new Scan([]);
  const { name, literal, within } = target;
  const isFoundByLabel = purpose === "field" || purpose === "switch";
  const words = [
    ...(isFoundByLabel ? [] : [name, literal]),
    within?.name,
    purpose === "file" ? "drop" : null,
  ];
  const rows = within && purpose !== "submit" ? rowsNamed(within) : undefined;
  return new Scan(
    words.flatMap((one) => one ?? []),
    rows,
  );
}

function find(query: Query, frames: Element[], scan: Scan): [Match[], Set<Element>] {
  const { purpose, target } = query;
  if (target.marks && target.marks.origin !== window.origin) return [[], new Set()];
  if (isPinned(target)) return [resolvePinned(target, purpose, new Search(scan)), new Set()];
  if (purpose === "submit") return submitButtons(target.within, frames, scan);
  if (purpose === "assent" || purpose === "dissent")
    return [dialogButtons(purpose === "assent", scan), new Set()];
  if (purpose === "download") return downloadLinks(query, frames, scan);
  if (purpose === "cursor") {
    const element = focused() ?? lastFilled();
    if (element?.isConnected && !element.matches("iframe")) {
      const name = element.matches(FIELD)
        ? labelFor(element)
        : (controlNames(element)[0]?.[0] ?? "");
      return [[{ element, name, score: focused() ? 100 : 95 }], new Set()];
    }
    return [window === top ? [{ element: document.body, name: "", score: SAME }] : [], new Set()];
  }
  if (purpose !== "form") return resolve(query, frames, scan);
  const fields = findFields(scan, `${FIELD}, ${FILE_FIELD}`);
  const inside =
    target.within &&
    inScope([...fields.map(({ element }) => element), ...frames], target.within, scan);
  const wanted = fields.filter(({ element }) => !inside || inside.has(element));
  return [wanted.map((field) => ({ ...field, name: "", score: 100 })), inside ?? new Set()];
}

/** A frame in a shadow root is not among its parent's `frames`, and is known only by its size. */
function indexOf(child: Window | null, parent: Window): number {
  return Array.from({ length: parent.length }).findIndex((_, index) => parent[index] === child);
}

function placeAmong(views: FrameView[]): number {
  const index = indexOf(window, parent);
  return views.findIndex(
    (view) =>
      view.index === index &&
      (index >= 0 || (view.width === innerWidth && view.height === innerHeight)),
  );
}

export function matchAt(index: number): Match {
  const match = surveyed.matches[index];
  if (!match) throw new StepError("not_visible", "The page was replaced.");
  return match;
}

export function reachFrame(place: number): void {
  const frame = surveyed.frames[place];
  if (frame) reach(frame, "the frame that holds it");
}

/** What the page does have, for the message that says what it has not. */
export function alternatives(purpose: Purpose): string[] {
  const scan = new Scan([]);
  const isField = purpose === "field" || purpose === "switch";
  const names = isField
    ? findFields(scan).map((field) => namesOf(field, scan)[0]?.[0])
    : scan
        .all(BUTTON)
        .slice(0, 200)
        .filter(isInSight)
        .map((button) => controlNames(button)[0]?.[0]);
  return [...new Set(names.filter((name): name is string => !!name))];
}
