// What the code injected into a page offers to the service worker.
import type {
  Acted,
  BarrierSought,
  ClickOn,
  Entry,
  Failure,
  Field,
  Frame,
  ListMoved,
  ListPlace,
  MoveList,
  PressKey,
  Scrolled,
  ScrollPage,
  Surroundings,
  Target,
} from "./contracts";
import type { Sense } from "./protocol";

/** What a target is wanted for, which decides the kinds of element that can match it. */
export type Purpose =
  | "click"
  | "see"
  | "field"
  | "switch"
  | "option"
  | "file"
  | "download"
  | "submit"
  | "cursor"
  | "assent"
  | "dissent"
  | "form";

export interface Query {
  target: Target;
  purpose: Purpose;
  suffixes?: string[];
  mayBeAbsent?: boolean;
}

/**
 * A frame as its parent sees it. The browser does not say which element a frame's id belongs to.
 */
export interface FrameView {
  index: number;
  width: number;
  height: number;
  isInScope: boolean;
}

export interface Survey {
  /** How many elements fit best, how well, and the first few in words. */
  count: number;
  score: number;
  described: string[];
  /** What a pinned element is called now, if that has changed. */
  newName?: string;
  /** A pinned element had twins, and cannot be told from them any more. */
  isDoubtful?: boolean;
  frames: FrameView[];
  /** This frame's place in its parent's `frames`. */
  place: number;
  origin: string;
  isShimmed: boolean;
  loadedMsAgo: number;
}

/** What the user has allowed for one step. */
export interface Consent {
  /** Whatever the target turns out to be. Otherwise only the `elements` of these names. */
  isGiven: boolean;
  elements: string[];
  isOwnSentence: boolean;
}

/** What has come of a gesture so far. */
export interface Effects {
  what: string;
  /** Its name, if that is not just what the user called it. */
  realName?: string;
  /** It sends a form or commits something, so what the page says in return matters. */
  isSubmission: boolean;
  change: string | null;
  isBusy: boolean;
  isReacting: boolean;
  wasAsked: boolean;
  isLeaving: boolean;
  isSaving: boolean;
  complaint: string | null;
  /** The complaint is the browser's own, about a form that it would not send. */
  isHeldBack: boolean;
  /** What the form shows as wrong, even if it did so before. */
  standingComplaint: string | null;
  alert: string | null;
  /** A dialog that was dismissed, for want of approval or of an answer. */
  refusal: Failure | null;
  opens: string | null;
}

export interface Clicking extends Omit<ClickOn, "op" | "target"> {
  /** Another step follows, so a menu's item may be only on the way to the one that is wanted. */
  leadsOn?: boolean;
}

/** What has come so far of an attempt to bring other rows. */
export interface ListNews {
  hasChanged: boolean;
  /** One row at most is left, which may only say what went wrong. */
  isEmptied?: boolean;
  /** A sign that more is on its way. One that was `standing` before the attempt may always be. */
  work: "begun" | "standing" | null;
}

export interface EncodedFile {
  name: string;
  media_type: string;
  content: string;
}

/** An `index` is a place among the matches of the last survey. */
export interface PageApi {
  /** Null from a frame that is not shown. */
  observe(senses: Sense[]): Promise<Frame | null>;
  surveyList(place: ListPlace): Surroundings;
  /** These two give how long an idle page may take to show a change. */
  moveList(operation: MoveList, consent: Consent): Promise<number>;
  turnPage(control: number, consent: Consent): number;
  listNews(limitMs: number): Promise<ListNews>;
  pageNews(limitMs: number): Promise<ListNews>;
  readMoved(operation: MoveList): Promise<Omit<ListMoved, "has_changed">>;
  highlight(refs: number[]): void;
  scroll(operation: ScrollPage): Promise<Scrolled>;
  awaitChange(graceMs: number, limitMs: number): Promise<boolean>;
  nextChange(limitMs: number): Promise<unknown>;
  looksBusy(): boolean;
  loaded(): Promise<void>;
  traverse(steps: number): void;
  /** The HTTP status that the document came with, once its pending tasks have had a turn. */
  status(): Promise<number>;

  /** Null for an element that is not in this frame, or has left it. */
  pinRefs(refs: (number | null)[], sentence: string): (Target | null)[];
  /** Null from a frame that is not among those that its parent shows. */
  survey(query: Query, siblings: FrameView[] | null): Promise<Survey | null>;
  alternatives(purpose: Purpose): string[];
  reachFrame(place: number): void;
  click(index: number, how: Clicking, consent: Consent): Promise<Effects>;
  press(index: number, key: PressKey, consent: Consent): Promise<Effects>;
  hover(index: number): Promise<Effects>;
  give(index: number, files: EncodedFile[]): Promise<Effects>;
  /** With `settle`, once the page has paused in its changes. */
  effects(settle: boolean): Promise<Effects>;
  complaintOnArrival(mayAskToSignIn: boolean): string | null;
  /** Null if the match is no field, but something to click. */
  fill(index: number, entry: Entry, picks: boolean, consent: Consent): Promise<Acted | null>;
  /** Fills these in order, for as long as each is plainly one text box and takes its value. */
  fillPlain(entries: [Query, Entry][]): Promise<Acted[]>;
  /** Leaves the last field, and fails if any that was filled has lost its value. */
  confirmFilled(leave: boolean): Promise<void>;
  readFields(): { url: string; language: string; fields: Field[] };
  passwordFields(): number[];
  setFields(entries: [number, Entry][]): Promise<(string | null)[]>;
  /** The address of the file that a match links to, if it does. */
  fileAddress(index: number): string | null;
  barrier(): BarrierSought["barrier"];
  /** Marks the matches with numbers from `first`, and gives the one that the user clicks. */
  point(first: number): Promise<number | null>;
  showSlice(
    top: number | null,
  ): Promise<{ top: number; height: number; viewport: number; scale: number }>;
  /** Gives dialogs and clicks back to the user. */
  standDown(): void;
}

export type PageAnswer<T> = { value: T } | { failure: Failure };

export interface PageCall {
  id: number;
  page: keyof PageApi;
  args: unknown[];
}

/** One that `isEarly` stands only if the page goes before it has sent its last word. */
export type PageReply = [id: number, json: string, isEarly?: boolean];

/** The events by which the page's own world and the extension's speak of a dialog. */
export const DIALOG_ASKED = "taskpilot:dialog";
export const DIALOG_ANSWERED = "taskpilot:answer";
export const SHIM_SOUGHT = "taskpilot:shim";
/**
 * Asks it to follow the timers that the page sets in answer to a gesture, and whether any is left.
 */
export const GESTURE_MADE = "taskpilot:gesture";
export const TIMERS_SOUGHT = "taskpilot:timers";
