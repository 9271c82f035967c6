// Watching for what a gesture brings about. One that brings about nothing has failed.
import type { Failure } from "../../common/contracts";
import { DIALOG_ANSWERED, DIALOG_ASKED, type Effects } from "../../common/page-api";
import { StepError } from "../../common/protocol";
import { isSurelyWrong } from "../../common/trouble";
import { quoted } from "../../common/wording";
import { BUSY, isReacting, nextTask, noteAction, quiet } from "../changes";
import { closest, holds, isShown } from "../dom";
import { captionText } from "../resolve/captions";
import { DIALOG } from "../resolve/kinds";
import { complaints, labelFor, worded } from "./complaints";
import { Changes } from "./mutations";

const EVENTS = [
  "change",
  "scroll",
  "toggle",
  "play",
  "pause",
  "copy",
  "reset",
  "close",
  "hashchange",
];
const WORKING =
  /^\W*((sav|send|load|submitt|process|check|upload|verify|validat|work|creat|updat|delet|plac|sign|logg|publish|post|pay|search|connect)ing\b.{0,25}(\.\.\.|…)$|please wait)/i;
const LONGEST_MESSAGE = 160;
// In case the worker stops before it can say that the step is over.
const LONGEST_WATCH_MS = 30_000;

export interface Gesture {
  element: Element;
  what: string;
  isSubmission: boolean;
  roots: Node[];
  /** What was typed, which the page may repeat without it being the page's own word. */
  typed?: string[];
  /** It shows no sign of being clickable, so only what follows at once is put down to the click. */
  isPlainText?: boolean;
  /** If the page may not post a form, the refusal to give when it tries. */
  unapproved?: Failure;
  /** Nor may it hand a form to its own script, which could post it unseen. */
  isDistrusted?: boolean;
  answer?: (kind: string, question: string, seen: Effects) => unknown;
  /** Told before the next page is asked for, since that may come before this one has another turn. */
  onLeaving?: (seen: Effects) => void;
}

interface Navigating extends Event {
  destination: { sameDocument: boolean };
  downloadRequest: string | null;
  formData: FormData | null;
}

let current: Watch | undefined;

export class Watch {
  readonly seen: Effects;
  private readonly over = new AbortController();
  private readonly changes: Changes;
  private readonly values: string;
  private readonly complaintsBefore: Map<Element, string> | undefined;

  constructor(private readonly gesture: Gesture) {
    stopWatching();
    current = this;
    const { what, isSubmission, roots } = gesture;
    this.seen = {
      what,
      isSubmission,
      change: null,
      standingComplaint: null,
      isBusy: false,
      isReacting: false,
      wasAsked: false,
      isLeaving: false,
      isSaving: false,
      complaint: null,
      isHeldBack: false,
      alert: null,
      refusal: null,
      opens: null,
    };
    this.complaintsBefore = isSubmission ? complaints() : undefined;
    const signal = AbortSignal.any([this.over.signal, AbortSignal.timeout(LONGEST_WATCH_MS)]);
    this.values = valuesIn(roots);
    this.changes = new Changes(gesture.element, roots, signal);
    const on = (target: EventTarget, type: string, listener: (event: Event) => void) =>
      target.addEventListener(type, listener, { capture: true, signal });
    const holdBack = (event: Event) => {
      if (!gesture.isDistrusted || !gesture.unapproved) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      this.seen.refusal = gesture.unapproved;
    };
    for (const root of [window, ...roots]) on(root, "submit", holdBack);
    for (const root of roots) {
      on(root, "invalid", ({ target }) => {
        const field = target as HTMLInputElement;
        if (!isSubmission) return;
        this.seen.complaint ??= `${labelFor(field)}: ${field.validationMessage}`;
        this.seen.isHeldBack = true;
      });
    }
    on(window, DIALOG_ASKED, (event) =>
      this.answer(...(JSON.parse((event as CustomEvent).detail) as [string, string])),
    );
    on(Reflect.get(window, "navigation"), "navigate", (event) => {
      const { destination, downloadRequest, formData } = event as Navigating;
      if (formData && gesture.unapproved && event.cancelable) {
        event.preventDefault();
        this.seen.refusal = gesture.unapproved;
      } else if (downloadRequest !== null) this.seen.isSaving = true;
      else if (destination.sameDocument) this.note();
      else {
        gesture.onLeaving?.({ ...this.seen, isLeaving: true });
        queueMicrotask(() => {
          this.seen.isLeaving = !event.defaultPrevented;
        });
      }
    });
    // Scrolling the element into view is announced at the next frame, and is not the gesture's
    // doing.
    const restedAt = [scrollX, scrollY].join();
    for (const type of EVENTS) {
      on(window, type, ({ target }) => {
        const isOwn =
          type === "scroll" &&
          (target === document
            ? restedAt === [scrollX, scrollY].join()
            : holds(target as Element, gesture.element));
        if (!isOwn) this.note();
      });
    }
    noteAction();
  }

  note(change = "The page changed"): void {
    this.seen.change ??= change;
  }

  /** Does something whose changes to the page are not to count. */
  apart(action: () => void): void {
    const { change } = this.seen;
    this.changes.apart(action);
    this.seen.change = change;
  }

  /** The page gets one turn to react, unless it is about to go and take the answer with it. */
  async first(): Promise<Effects> {
    await Promise.resolve();
    if (!this.seen.isLeaving) await nextTask();
    this.changes.endFirstTurn();
    return this.read();
  }

  read(): Effects {
    const { seen, complaintsBefore, gesture, changes } = this;
    const shown = [...changes.fresh].filter((element) => element.isConnected && isShown(element));
    const texts = shown.map(captionText);
    const isEcho = (text: string) =>
      gesture.typed?.some((typed) => typed.length > 12 && text.includes(typed));
    const news = texts.filter((text) => text && text.length < LONGEST_MESSAGE && !isEcho(text));
    const change =
      seen.change ??
      (changes.hasHappened(gesture.isPlainText) || this.values !== valuesIn(gesture.roots)
        ? "The page changed"
        : null);
    const spins = (box: Element) =>
      [box, ...box.querySelectorAll(BUSY)].some(
        (one) => one.matches(`${BUSY}, [class*=spinner]`) && isShown(one),
      );
    const now = complaintsBefore && complaints();
    const form =
      closest(gesture.element, `form, ${DIALOG}`) ?? (gesture.element as HTMLButtonElement).form;
    const isOfForm = (element: Element) =>
      form ? holds(form, element) : element.ariaInvalid === "true";
    return {
      ...seen,
      change:
        change && seen.isSubmission && news.length
          ? `The page says ${quoted(news.at(-1) ?? "")}`
          : change,
      isReacting: isReacting(),
      isBusy:
        texts.some((text) => text.length < LONGEST_MESSAGE && WORKING.test(text)) ||
        shown.some(spins),
      complaint:
        seen.complaint ??
        (now &&
          (worded(
            now,
            (element, text) =>
              complaintsBefore.get(element) !== text ||
              (changes.fresh.has(element) && !!form && holds(form, element)),
          ) ??
            news.find(isSurelyWrong))) ??
        null,
      standingComplaint: (now && worded(now, isOfForm)) ?? seen.standingComplaint,
    };
  }

  stop(): void {
    this.over.abort();
  }

  private answer(kind: string, text: string): void {
    if (kind === "error" && this.seen.isSubmission) this.seen.standingComplaint = text;
    if (kind === "confirm" || kind === "prompt") this.seen.wasAsked = true;
    if (kind === "open") this.seen.opens = text;
    if (kind === "alert") this.seen.alert = text;
    const answer =
      this.gesture.answer?.(kind, text, this.seen) ?? (kind === "confirm" ? false : null);
    dispatchEvent(new CustomEvent(DIALOG_ANSWERED, { detail: JSON.stringify({ answer }) }));
  }
}

/** A script can change what a field holds without any event or mutation. */
function valuesIn(roots: Node[]): string {
  const fields = roots.flatMap((root) => [
    ...(root as ParentNode).querySelectorAll<HTMLInputElement>(
      "input:not([type=hidden]), select, textarea",
    ),
  ]);
  return fields.map(({ value, checked }) => `${value}${checked}`).join();
}

export async function effects(settle: boolean): Promise<Effects> {
  await (settle ? quiet() : nextTask());
  if (!current) throw new StepError("page_changed", "The page was replaced.");
  return current.read();
}

export function lastSeen(): Effects | undefined {
  return current?.seen;
}

export function stopWatching(): void {
  current?.stop();
  current = undefined;
}
