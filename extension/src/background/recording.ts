// The recording's state. All of it goes to storage, since the worker can be stopped.
import { MAX_GESTURES, MAX_RECORDED_BYTES, MAX_RECORDED_MINUTES } from "../common/contracts";
import { webUrl } from "../common/urls";
import { type Draft, type Gesture, loadDraft, type Recorder, valuesIn } from "../recorder/draft";
import { concealed, masked, type Print } from "../recorder/prints";
import { FRAME_PATIENCE_MS } from "./page";
import { after } from "./waiting";

declare const taskpilotRecorder: Recorder | undefined;

export const TIME_IS_UP = "recording";

let latest = loadDraft();
let storing: Promise<unknown> = latest;
let isStoreDue = false;

/** The gestures that come while one write is under way share the next. */
function store(draft: Draft | undefined): Promise<unknown> {
  latest = Promise.resolve(draft);
  if (isStoreDue) return storing;
  isStoreDue = true;
  const write = async () => {
    isStoreDue = false;
    const draft = await latest;
    const { local } = chrome.storage;
    await (draft ? local.set({ draft }) : local.remove(["draft", "edits"]));
  };
  storing = storing.then(write, write);
  return storing;
}

/** Changes take turns, in the order in which they were asked for. */
export function withDraft<Result>(change: (draft?: Draft) => Promise<Result>): Promise<Result> {
  return navigator.locks.request("draft", async () => change(await latest));
}

/** Session storage is never written to disk, and no page's script can read it. */
async function loadPrints(): Promise<Print[]> {
  return (await chrome.storage.session.get<{ prints: Print[] }>({ prints: [] })).prints;
}

/** A frame may be gone, or be one that no extension may enter. */
export async function enter(tabId: number, frameId?: number): Promise<void> {
  const target =
    frameId === undefined ? { tabId, allFrames: true } : { tabId, frameIds: [frameId] };
  const place = { target, injectImmediately: true };
  const { scripting } = chrome;
  const func = (prints: Print[], values: string[]) => taskpilotRecorder?.start(prints, values);
  const start = async () => {
    const [prints, draft] = await Promise.all([loadPrints(), latest]);
    const values = valuesIn(draft?.recording.gestures ?? []);
    await scripting.executeScript({ ...place, func, args: [prints, values] });
  };
  const started = Promise.allSettled([
    scripting.executeScript({ ...place, files: ["recorder-dialogs.js"], world: "MAIN" }),
    scripting.executeScript({ ...place, files: ["recorder.js"] }).then(start),
  ]);
  await Promise.race([started, after(FRAME_PATIENCE_MS)]);
}

export async function record(tabId: number, draft?: Draft): Promise<void> {
  const { url } = await chrome.tabs.get(tabId);
  if (!url || !webUrl(url) || (draft && !draft.tabs.length)) return;
  if (draft) {
    draft.tabs.push(tabId);
    await append(draft, tabId, [{ gesture: "tab_opened", url, by_page: false }]);
  } else {
    draft = { recording: { url, tab: tabId, titles: {}, gestures: [] }, tabs: [tabId] };
    await chrome.alarms.create(TIME_IS_UP, { delayInMinutes: MAX_RECORDED_MINUTES });
  }
  await Promise.all([store(draft), enter(tabId)]);
}

export async function append(
  draft: Draft,
  tab: number,
  gestures: Gesture[],
  fresh: Print[] = [],
  title?: string,
): Promise<void> {
  const { recording } = draft;
  const prints = [...(await loadPrints()), ...fresh];
  if (fresh.length && draft.tabs.length) {
    await chrome.storage.session.set({ prints });
    for (const tabId of draft.tabs) enter(tabId);
  }
  if (title) recording.titles[tab] = masked(title, prints);
  recording.gestures = [
    ...recording.gestures.map((earlier) => concealed(earlier, fresh)),
    ...gestures.map((gesture) => concealed({ at: Date.now(), ...gesture, tab }, prints)),
  ];
  store(draft);
  if (!draft.tabs.length) return;
  if (recording.gestures.length >= MAX_GESTURES)
    await stop(draft, `at its limit of ${MAX_GESTURES.toLocaleString("en")} gestures`);
  else if (new TextEncoder().encode(JSON.stringify(recording)).length >= MAX_RECORDED_BYTES)
    await stop(draft, `at its limit of ${MAX_RECORDED_BYTES / 2 ** 20} MB`);
}

export async function stop(draft: Draft, cause?: string): Promise<void> {
  const { tabs } = draft;
  const ending = cause && `The recording stopped ${cause}.`;
  const stopped: Draft = { ...draft, tabs: [], ending };
  const func = (farewell: string) =>
    typeof taskpilotRecorder === "object" ? taskpilotRecorder.stop(farewell) : undefined;
  const args: [string] = [ending ? `${ending} Open TaskPilot to save it.` : ""];
  for (const tabId of tabs) {
    const target = { tabId, allFrames: true };
    const asked = chrome.scripting.executeScript({ target, injectImmediately: true, func, args });
    const frames = await Promise.race([asked.catch(() => []), after(FRAME_PATIENCE_MS)]);
    for (const { result } of frames ?? [])
      if (result) await append(stopped, tabId, result.gestures, result.prints);
  }
  await store(stopped);
  await chrome.storage.session.remove("prints");
  await chrome.alarms.clear(TIME_IS_UP);
}

export async function discard(draft?: Draft): Promise<void> {
  if (draft) await stop(draft);
  await store(undefined);
}
