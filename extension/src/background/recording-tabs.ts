// What the browser, and not a page, knows of a recording: its tabs, addresses and downloads.
import { type Arrived, MAX_RECORDED_MINUTES } from "../common/contracts";
import { webUrl } from "../common/urls";
import type { Draft, Gesture, Order, Report } from "../recorder/draft";
import { hashOf } from "../recorder/prints";
import { append, discard, enter, record, stop, TIME_IS_UP, withDraft } from "./recording";
import { noteRecorder } from "./runs";

type Visit = chrome.webNavigation.WebNavigationTransitionCallbackDetails;
type Place = Pick<Visit, "tabId" | "frameId" | "url">;

const FROM_THE_USER = /^(typed|auto_bookmark|generated|keyword|keyword_generated)$/;
const LONGEST_ADDRESS = 8192;

/** By tab, the address that was asked for, before any redirect. */
const asked = new Map<number, string>();

function inRecordedTab(tabId: number, act: (draft: Draft) => unknown): void {
  withDraft(async (draft) => draft?.tabs.includes(tabId) && (await act(draft)));
}

function onBeforeNavigate({ tabId, frameId, url }: Place): void {
  if (frameId === 0) asked.set(tabId, url);
}

function onFrame({ tabId, frameId }: Place): void {
  inRecordedTab(tabId, () => void enter(tabId, frameId));
}

function onCommitted(visit: Visit): void {
  onFrame(visit);
  arrive(visit, asked.get(visit.tabId));
}

function onRoute(visit: Visit): void {
  arrive(visit);
}

function wayOf({ transitionType: type, transitionQualifiers: qualifiers }: Visit): Arrived["how"] {
  if (qualifiers.includes("forward_back")) return "history";
  if (qualifiers.includes("client_redirect")) return "link";
  return type === "reload" ? type : FROM_THE_USER.test(type) ? "address" : "link";
}

function arrive(visit: Visit, first = visit.url): void {
  const { tabId, frameType, documentLifecycle, timeStamp: at } = visit;
  if (frameType !== "outermost_frame" || documentLifecycle !== "active") return;
  const how = wayOf(visit);
  const url = how === "address" ? address(first) : "";
  asked.delete(tabId);
  if (how === "address" && !url) return;
  const gesture: Gesture = { gesture: "arrived", at, how, page: hashOf(visit.url), url };
  inRecordedTab(tabId, (draft) => append(draft, tabId, [gesture]));
}

function address(url: string): string {
  return (url.length <= LONGEST_ADDRESS && webUrl(url)?.href) || "";
}

function onOpened(opened: chrome.webNavigation.WebNavigationSourceCallbackDetails): void {
  const { sourceTabId, tabId, url, timeStamp: at } = opened;
  inRecordedTab(sourceTabId, async (draft) => {
    draft.tabs.push(tabId);
    enter(tabId);
    await append(draft, tabId, [{ gesture: "tab_opened", at, url: address(url) }]);
  });
}

function onRemoved(tabId: number): void {
  const at = Date.now();
  inRecordedTab(tabId, async (draft) => {
    draft.tabs = draft.tabs.filter((other) => other !== tabId);
    await append(draft, tabId, [{ gesture: "tab_closed", at }]);
    if (!draft.tabs.length) await stop(draft, "when its tab was closed");
  });
}

function onDownload({ byExtensionId }: chrome.downloads.DownloadItem): void {
  const at = Date.now();
  withDraft(async (draft) => {
    if (draft?.tabs.length && !byExtensionId)
      await append(draft, draft.recording.tab, [{ gesture: "followed", by: "download", at }]);
  });
}

function onActivated({ tabId }: { tabId: number }): void {
  withDraft(async (draft) => {
    if (draft?.tabs.length && !draft.tabs.includes(tabId))
      await append(draft, tabId, [{ gesture: "missed", what: "other_tab" }]);
  });
}

/** Answers whether the tab is still being recorded. */
function onReport({ gestures, prints }: Report, tab?: chrome.tabs.Tab): Promise<boolean> {
  const { id = -1, title } = tab ?? {};
  return withDraft(async (draft) => {
    const isRecorded = !!draft?.tabs.includes(id);
    // A page's last words can come after the news that its tab has closed.
    const isLate = draft?.recording.gestures.some(
      (one) => one.gesture === "tab_closed" && one.tab === id,
    );
    if (draft && gestures.length && (isRecorded || isLate))
      await append(draft, id, gestures, prints, title);
    return isRecorded;
  });
}

/** At other times these would wake the worker for every page that the user opens. */
function watchTabs(isOn: boolean): void {
  const { webNavigation, tabs, downloads } = chrome;
  const listeners = [
    [webNavigation.onBeforeNavigate, onBeforeNavigate],
    [webNavigation.onCommitted, onCommitted],
    [tabs.onActivated, onActivated],
    [webNavigation.onDOMContentLoaded, onFrame],
    [webNavigation.onHistoryStateUpdated, onRoute],
    [webNavigation.onReferenceFragmentUpdated, onRoute],
    [webNavigation.onCreatedNavigationTarget, onOpened],
    [tabs.onRemoved, onRemoved],
    [downloads.onCreated, onDownload],
  ] as const;
  for (const [event, listener] of listeners)
    event[isOn ? "addListener" : "removeListener"](listener as never);
}

function reflect(draft?: Draft): void {
  const isOn = !!draft?.tabs.length;
  watchTabs(isOn);
  noteRecorder(draft && (isOn ? "recording" : "reviewing"));
}

function obey(
  message: Order | Report,
  { tab, url }: chrome.runtime.MessageSender,
): Promise<unknown> {
  if (message.recorder === "report") return onReport(message, tab);
  return withDraft(async (draft) => {
    if (!url?.startsWith(chrome.runtime.getURL(""))) return;
    if (message.recorder === "record") await record(message.tabId, draft);
    else if (message.recorder === "discard") await discard(draft);
    else if (draft?.tabs.length) await stop(draft);
  });
}

export function serveRecorder(): void {
  // The event that woke the worker is given only to listeners that are there at once.
  watchTabs(true);
  withDraft(async (draft) => reflect(draft));
  chrome.storage.local.onChanged.addListener(
    ({ draft }) => draft && reflect(draft.newValue as Draft | undefined),
  );
  chrome.runtime.onMessage.addListener((message, sender, reply) => {
    if (message.recorder) obey(message, sender).then(reply, () => reply(true));
    return !!message.recorder;
  });
  const end = (cause: string) =>
    withDraft(async (draft) => draft?.tabs.length && (await stop(draft, cause)));
  chrome.alarms.onAlarm.addListener(
    ({ name }) => name === TIME_IS_UP && end(`at its limit of ${MAX_RECORDED_MINUTES} minutes`),
  );
  chrome.runtime.onStartup.addListener(() => end("when the browser was closed"));
  chrome.runtime.onInstalled.addListener(() => end("when the extension was reloaded"));
}
