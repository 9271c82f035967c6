// A recording that is not yet a routine, and what the popup, the worker and a page say of it.
import type { Recording } from "../common/contracts";
import type { Print } from "./prints";

export type Gesture = Recording["gestures"][number];

export interface Draft {
  recording: Recording;
  /** The open tabs that are recorded. There are none once it has stopped. */
  tabs: number[];
  /** Why it stopped, if the user did not stop it. */
  ending?: string;
}

/** What the user has done in the review, which the popup's closing must not undo. */
export interface Edits {
  name: string;
  dropped: number[];
}

export type Order =
  { recorder: "record"; tabId: number } | { recorder: "stop" } | { recorder: "discard" };

export interface Report {
  recorder: "report";
  gestures: Gesture[];
  prints: Print[];
}

/** What the recorder's script leaves in a frame's isolated world. */
export interface Recorder {
  start(prints: Print[], values: string[]): void;
  /** Gives what has not been reported yet. */
  stop(farewell: string): Report | undefined;
}

export const HEARD = "taskpilot:heard";
export const HUSH = "taskpilot:hush";

/** What has been typed or chosen that is short enough to name something. */
export function valuesIn(gestures: Gesture[]): string[] {
  return gestures
    .flatMap((one) => (one.gesture === "changed" ? [one.value].flat() : []))
    .filter((value): value is string => typeof value === "string" && /^.{1,80}$/.test(value));
}

export async function loadDraft(): Promise<Draft | undefined> {
  return (await chrome.storage.local.get<{ draft?: Draft }>("draft")).draft;
}
