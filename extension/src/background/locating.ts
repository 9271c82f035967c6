// Finding a target across a tab's frames, and waiting while what stands in its way may pass.

import type { Acted } from "../common/contracts";
import { best, IDENTICAL, SAME } from "../common/likeness";
import type { FrameView, Query, Survey } from "../common/page-api";
import { isPinned } from "../common/pinned";
import { atPosition } from "../common/position";
import { hasCode, StepError } from "../common/protocol";
import { listed, quoted } from "../common/wording";
import type { Job } from "./job";
import { callFrame, callPage, FRAME_PATIENCE_MS } from "./page";
import { trafficOf } from "./traffic";
import { after } from "./waiting";
import { wanted } from "./wanted";

// How long after loading, or after an action, an idle page may yet show or enable an element.
const GRACE_MS = 5_000;
const BRIEF_GRACE_MS = 1_000;
const LEAST_WAIT_MS = 500;
const BUSY_MS = 20_000;
const LOOK_AGAIN_MS = 100;
const NEAR_MATCH_PATIENCE_MS = 2_000;

export interface Sighting extends Survey {
  frameId: number;
  parent?: Sighting;
  /** The user named a part of the page that this frame lies in, or the frame itself. */
  isNamed: boolean;
}

export interface Place {
  frame: Sighting;
  index: number;
}

const actedAt = new Map<number, number>();

export function noteAction({ tabId }: Job): void {
  for (const [other, time] of actedAt) if (time < Date.now() - GRACE_MS) actedAt.delete(other);
  actedAt.set(tabId, Date.now());
}

/** Every frame that is shown, parents first. */
export async function surveyFrames(
  query: Query,
  { tabId }: Pick<Job, "tabId">,
): Promise<Sighting[]> {
  const isNamed = !!query.target.within;
  const top = {
    ...((await callPage(tabId, "survey", query, null)) as Survey),
    frameId: 0,
    isNamed,
  };
  if (!top.frames.length) return [top];
  const frames = (await chrome.webNavigation.getAllFrames({ tabId })) ?? [];
  const below = async (parent: Sighting, views: FrameView[]): Promise<Sighting[]> => {
    const children = frames.filter(
      (frame) =>
        views.length &&
        frame.parentFrameId === parent.frameId &&
        frame.documentLifecycle === "active",
    );
    const branches = await Promise.all(
      children.map(async ({ frameId }) => {
        const asked = callFrame(tabId, frameId, "survey", query, views).catch(() => null);
        const survey = await Promise.race([asked, after(FRAME_PATIENCE_MS)]);
        return survey ? below({ ...survey, frameId, parent, isNamed }, survey.frames) : [];
      }),
    );
    return [
      parent,
      ...branches.sort(([one], [other]) => (one?.place ?? 0) - (other?.place ?? 0)).flat(),
    ];
  };
  return below(top, top.frames);
}

export function leadingFrames(sightings: Sighting[]): Sighting[] {
  return best(sightings, ({ score }) => score)[0];
}

export function placesIn(sightings: Sighting[]): Place[] {
  return leadingFrames(sightings).flatMap((frame) =>
    Array.from({ length: frame.count }, (_, index) => ({ frame, index })),
  );
}

export function thePlace(sightings: Sighting[], query: Query): Place {
  const places = placesIn(sightings);
  // In "Tab #2", the number may be part of the name, and then is no place.
  const isInName =
    places.length === 1 &&
    (places[0]?.frame.score ?? 0) > IDENTICAL &&
    /\d|first|last/i.test(query.target.literal ?? "");
  if (places.some(({ frame }) => frame.isDoubtful)) {
    throw new StepError(
      "ambiguous",
      `The page has changed, and ${wanted(query)} can no longer be told from others like it.`,
    );
  }
  const position = isInName || isPinned(query.target) ? null : query.target.position;
  const place = atPosition(places, position || 1);
  if (!place) {
    const few = places.length ? ` number ${position}, only ${places.length},` : "";
    throw new StepError("not_found", `There is no ${wanted(query)}${few} on this page.`);
  }
  if (position || places.length === 1) return place;
  const described = leadingFrames(sightings)
    .flatMap((frame) => frame.described)
    .map((words, at) => `${at + 1}) ${words}`);
  const more = places.length > described.length ? "; and more" : "";
  const advice = "Say which one, by its place (“the second”) or its row or section";
  throw new StepError(
    "ambiguous",
    `${places.length} elements match ${wanted(query)}: ${listed(described, "; ")}${more}. ${advice}.`,
  );
}

/** Surveys and tries `act`, again and again for as long as the page may yet make it possible. */
export async function persist<Result>(
  query: Query,
  job: Job,
  act: (sightings: Sighting[]) => Promise<Result>,
): Promise<Result> {
  const began = Date.now();
  const traffic = trafficOf(job);
  const graceMs = query.mayBeAbsent ? BRIEF_GRACE_MS : GRACE_MS;
  let loadedAt = 0;
  for (;;) {
    try {
      const sightings = await surveyFrames(query, job);
      loadedAt = Date.now() - (sightings[0]?.loadedMsAgo ?? 0);
      // The exact match may be on its way.
      const isNear =
        sightings.every(({ score }) => score < SAME) && Date.now() - began < NEAR_MATCH_PATIENCE_MS;
      if (!isNear || !traffic.isBusy) return await act(sightings);
    } catch (error) {
      if (
        !hasCode(
          error,
          "not_found",
          "no_option",
          "not_visible",
          "covered",
          "disabled",
          "page_changed",
        )
      )
        throw error;
      const now = Date.now();
      const isFresh =
        now <
        Math.max(began + LEAST_WAIT_MS, Math.max(loadedAt, actedAt.get(job.tabId) ?? 0) + graceMs);
      const isBusy = async () =>
        traffic.isBusy || (await callPage(job.tabId, "looksBusy").catch(() => true));
      if (now > began + BUSY_MS || (!isFresh && !(await isBusy())))
        throw await withAlternatives(error, query, job);
    }
    await pageStirs(job, 0);
  }
}

/** Resolves at the frame's next change, or when it is time to look at what changes unannounced. */
export async function pageStirs(job: Job, frameId: number): Promise<void> {
  const turn = after(LOOK_AGAIN_MS);
  await Promise.race([
    callFrame(job.tabId, frameId, "nextChange", LOOK_AGAIN_MS).catch(() => turn),
    turn,
  ]);
  job.signal.throwIfAborted();
}

async function withAlternatives(
  error: StepError,
  { purpose, target }: Query,
  job: Job,
): Promise<StepError> {
  if (
    error.code !== "not_found" ||
    target.within ||
    !["field", "switch", "click"].includes(purpose)
  )
    return error;
  const names = await callPage(job.tabId, "alternatives", purpose).catch(() => []);
  const kind = purpose === "click" ? "buttons" : "fields";
  const offer = names.length
    ? ` Its ${kind} are ${listed(names.map((name) => quoted(name, 30)))}.`
    : "";
  return new StepError(error.code, error.message + offer);
}

/** Brings each frame around the place into view, and readies its own for dialogs. */
export async function approach({ frame }: Place, job: Job): Promise<void> {
  for (let inner = frame; inner.parent; inner = inner.parent) {
    await callFrame(job.tabId, inner.parent.frameId, "reachFrame", inner.place);
  }
  job.watching.push({ tabId: job.tabId, frameId: frame.frameId });
  if (!frame.isShimmed) await addShim(job.tabId, frame.frameId);
}

export async function addShim(tabId: number, frameId: number): Promise<void> {
  const target = { tabId, frameIds: [frameId] };
  await chrome.scripting
    .executeScript({ target, files: ["shim.js"], world: "MAIN", injectImmediately: true })
    .catch(() => undefined);
}

/** A step that found its element under another name says so. */
export function withNewName(acted: Acted, { newName }: Sighting): Acted {
  if (!newName) return acted;
  return { ...acted, summary: `It is now called ${quoted(newName)}. ${acted.summary}` };
}

export function withTarget<Result>(
  query: Query,
  job: Job,
  act: (place: Place) => Promise<Result>,
): Promise<Result> {
  return persist(query, job, async (sightings) => {
    const place = thePlace(sightings, query);
    await approach(place, job);
    return act(place);
  });
}
