// Clicks, keys, hovers and files: find the target, act on it once, and judge what came of it.
import type {
  Acted,
  ClickOn,
  FetchFiles,
  GiveFiles,
  HoverOver,
  PressKey,
  SubmitForm,
  Target,
} from "../common/contracts";
import type { Clicking, Effects, Query } from "../common/page-api";
import { hasCode, StepError } from "../common/protocol";
import { webUrl } from "../common/urls";
import { Aftermath } from "./aftermath";
import { consentFor, requireConsent } from "./consent";
import { finished } from "./downloads";
import type { Job } from "./job";
import { once } from "./journal";
import {
  approach,
  type Place,
  persist,
  placesIn,
  surveyFrames,
  thePlace,
  withNewName,
  withTarget,
} from "./locating";
import { callFrame } from "./page";

const PLAIN_CLICK = { manner: "single", dialog: null, reply: null, expands: null } as const;
const MOST_DOWNLOADS = 200;

/** The gesture is made at most once. Only what stops it beforehand is waited out. */
async function perform(
  query: Query,
  job: Job,
  gesture: (place: Place) => Promise<Effects>,
): Promise<Acted> {
  const judge = await withTarget(query, job, (place) => begin(place, job, gesture));
  return (await judge()).acted;
}

async function begin(place: Place, job: Job, gesture: (place: Place) => Promise<Effects>) {
  const aftermath = new Aftermath(job, place.frame.frameId, place.frame.origin);
  const first = await once(job, () => gesture(place));
  return async (wantsFile = false) => ({
    acted: withNewName(await aftermath.judge(first, wantsFile), place.frame),
    aftermath,
  });
}

export async function click(
  { target, ...how }: Omit<ClickOn, "op">,
  job: Job,
  query: Query = { target, purpose: "click", mayBeAbsent: how.may_be_absent },
): Promise<Acted> {
  const consent = await consentFor(job, target);
  const clicking =
    (manner: Clicking) =>
    ({ frame, index }: Place) =>
      callFrame(job.tabId, frame.frameId, "click", index, manner, consent);
  const leadsOn = job.following.length > 0;
  const judge = await withTarget(query, job, (place) =>
    begin(place, job, clicking({ ...how, leadsOn })),
  );
  const { acted, aftermath } = await judge();
  if (aftermath.wasAsked || !(how.dialog || how.reply)) return acted;
  if (how.reply)
    throw new StepError(
      "no_effect",
      "The click opened no prompt. If the page has its own, say what to type in it.",
    );
  // The page asks in a dialog of its own, or not at all.
  const answer: Query = { target: {}, purpose: how.dialog === "accept" ? "assent" : "dissent" };
  if (placesIn(await surveyFrames(answer, job)).length)
    return perform(answer, job, clicking(PLAIN_CLICK));
  if (how.dialog === "accept")
    return { ...acted, summary: `${acted.summary}, with no dialog to accept` };
  throw new StepError("no_effect", "The click opened no dialog to dismiss, and has taken effect.");
}

export function clickPlainly(target: Target, purpose: Query["purpose"], job: Job): Promise<Acted> {
  return click({ target, ...PLAIN_CLICK }, job, { target, purpose });
}

export async function submit({ within }: SubmitForm, job: Job): Promise<Acted> {
  const consent = await consentFor(job, null);
  return perform({ target: { within }, purpose: "submit" }, job, ({ frame, index }) =>
    callFrame(job.tabId, frame.frameId, "click", index, PLAIN_CLICK, consent),
  );
}

export async function press(operation: PressKey, job: Job): Promise<Acted> {
  const { target } = operation;
  const consent = await consentFor(job, target);
  const query: Query = target
    ? { target, purpose: target.role === "searchbox" ? "field" : "click" }
    : { target: {}, purpose: "cursor" };
  return perform(query, job, ({ frame, index }) =>
    callFrame(job.tabId, frame.frameId, "press", index, operation, consent),
  );
}

export async function hover({ target }: HoverOver, job: Job): Promise<Acted> {
  try {
    return await perform({ target, purpose: "click" }, job, ({ frame, index }) =>
      callFrame(job.tabId, frame.frameId, "hover", index),
    );
  } catch (error) {
    if (!hasCode(error, "no_effect")) throw error;
    throw new StepError(
      "no_effect",
      `${error.message} What only CSS shows on hover needs a real mouse.`,
    );
  }
}

export async function giveFiles({ target, files }: GiveFiles, job: Job): Promise<Acted> {
  await requireConsent(job, target, "Give a file to the site");
  return perform({ target: target ?? {}, purpose: "file" }, job, ({ frame, index }) =>
    callFrame(job.tabId, frame.frameId, "give", index, files),
  );
}

export async function fetchFiles(
  { target, suffixes, every }: FetchFiles,
  job: Job,
): Promise<Acted> {
  await requireConsent(job, target, "Download from the site");
  const query: Query = { target, purpose: "download", suffixes };
  const places = await persist(query, job, async (sightings) => {
    const all = placesIn(sightings);
    return every && all.length ? all : [thePlace(sightings, query)];
  });
  if (places.length > MOST_DOWNLOADS) {
    throw new StepError(
      "too_large",
      `There are ${places.length} such files, which is over the limit of ${MOST_DOWNLOADS}.`,
    );
  }
  const consent = { isGiven: true, elements: [], isOwnSentence: true };
  const results: Omit<Acted, "kind">[] = [];
  for (const place of places) {
    const { frame, index } = place;
    const url = webUrl(
      (await callFrame(job.tabId, frame.frameId, "fileAddress", index)) ?? undefined,
    )?.href;
    if (url) {
      const id = await once(job, () => chrome.downloads.download({ url }));
      results.push(withNewName({ kind: "acted", ...(await finished([id], job, true)) }, frame));
    } else {
      await approach(place, job);
      const click = () => callFrame(job.tabId, frame.frameId, "click", index, PLAIN_CLICK, consent);
      // Downloads are told apart only by when they start.
      results.push(
        await navigator.locks.request(
          "download",
          async () => (await (await begin(place, job, click))(true)).acted,
        ),
      );
    }
  }
  const summary =
    results.length > 1 ? `Downloaded ${results.length} files` : (results[0]?.summary ?? "");
  return { kind: "acted", summary, downloads: results.flatMap(({ downloads }) => downloads ?? []) };
}
