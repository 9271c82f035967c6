// Watching for what a gesture brings about. One that brings about nothing has failed.
import { DIALOG_ANSWERED, DIALOG_ASKED, type Effects } from "../../common/page-api";
import { StepError } from "../../common/protocol";
import { isSurelyWrong } from "../../common/trouble";
import { quoted } from "../../common/wording";
import { BUSY, EVERYTHING, nextTask, noteAction, quiet } from "../changes";
import { closest, holds, isShown } from "../dom";
import { captionText } from "../resolve/captions";
import { complaints, labelFor, newComplaint } from "./complaints";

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
const WORKING = /ing\b.{0,25}(\.\.\.|…)$|^please wait/i;
const PASSING_STATE = /\S*(focus|hover|ripple)\S*/gi;
const MOST_TEXTS = 50;
// In case the worker stops before it can say that the step is over.
const LONGEST_WATCH_MS = 30_000;

export interface Gesture {
  element: Element;
  what: string;
  isSubmission: boolean;
  roots: Node[];
  /** What was typed, which the page may repeat without it being the page's own word. */
  typed?: string[];
  answer?: (kind: string, question: string, seen: Effects) => unknown;
}

let current: Watch | undefined;

export class Watch {
  readonly seen: Effects;
  private readonly over = new AbortController();
  private readonly observer = new MutationObserver((records) => this.weigh(records));
  private readonly complaintsBefore: Map<Element, string> | undefined;
  private readonly faint = new Map<Node, number>();
  private readonly fresh = new Set<Element>();
  private isImmediate = true;

  constructor(private readonly gesture: Gesture) {
    stopWatching();
    current = this;
    const { what, isSubmission, roots } = gesture;
    this.seen = {
      what,
      isSubmission,
      change: null,
      hasFaintChange: false,
      isBusy: false,
      isLeaving: false,
      isSaving: false,
      complaint: null,
      alert: null,
      refusal: null,
      opens: null,
    };
    this.complaintsBefore = isSubmission ? complaints() : undefined;
    const signal = AbortSignal.any([this.over.signal, AbortSignal.timeout(LONGEST_WATCH_MS)]);
    signal.addEventListener("abort", () => this.observer.disconnect());
    const on = (target: EventTarget, type: string, listener: (event: Event) => void) =>
      target.addEventListener(type, listener, { capture: true, signal });
    for (const root of roots) {
      this.observer.observe(root, { ...EVERYTHING, attributeOldValue: true });
      on(root, "invalid", ({ target }) => {
        const field = target as HTMLInputElement;
        if (isSubmission) this.seen.complaint ??= `${labelFor(field)}: ${field.validationMessage}`;
      });
    }
    on(window, DIALOG_ASKED, (event) =>
      this.answer(...(JSON.parse((event as CustomEvent).detail) as [string, string])),
    );
    on(Reflect.get(window, "navigation"), "navigate", (event) => {
      const { destination, downloadRequest } = event as Event & {
        destination: { sameDocument: boolean };
        downloadRequest: string | null;
      };
      if (downloadRequest !== null) this.seen.isSaving = true;
      else if (destination.sameDocument) this.note();
      else
        queueMicrotask(() => {
          this.seen.isLeaving = !event.defaultPrevented;
        });
    });
    // Scrolling the element into view is announced at the next frame, and is not the gesture's doing.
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
    const [earlier, { change }] = [this.observer.takeRecords(), this.seen];
    action();
    this.observer.takeRecords();
    this.seen.change = change;
    queueMicrotask(() => this.weigh(earlier));
  }

  /** The page gets one turn to react, unless it is about to go and take the answer with it. */
  async first(): Promise<Effects> {
    await Promise.resolve();
    if (!this.seen.isLeaving) await nextTask();
    this.isImmediate = false;
    return this.read();
  }

  read(): Effects {
    const { seen, complaintsBefore, gesture } = this;
    const shown = [...this.fresh].filter((element) => element.isConnected && isShown(element));
    const texts = shown.map((element) =>
      element.textContent.length < 2000 ? captionText(element) : "",
    );
    const news = texts.filter(
      (text) => text && !gesture.typed?.some((typed) => typed.length > 12 && text.includes(typed)),
    );
    const message = news.findLast((text) => text.length < 120);
    const isWorking = (element: Element) =>
      [element, ...element.querySelectorAll(BUSY)].some(
        (one) => one.matches(`${BUSY}, [class*=spinner]`) && isShown(one),
      );
    return {
      ...seen,
      change:
        seen.change && message && seen.isSubmission
          ? `The page says ${quoted(message)}`
          : seen.change,
      hasFaintChange: [...this.faint.values()].includes(1),
      isBusy: texts.some((text) => text.length < 60 && WORKING.test(text)) || shown.some(isWorking),
      complaint:
        seen.complaint ??
        (complaintsBefore &&
          (newComplaint(complaintsBefore) ??
            news.find((text) => text.length < 160 && isSurelyWrong(text)))) ??
        null,
    };
  }

  stop(): void {
    this.over.abort();
  }

  private answer(kind: string, text: string): void {
    if (kind === "open") this.seen.opens = text;
    if (kind === "alert") this.seen.alert = text;
    const answer =
      this.gesture.answer?.(kind, text, this.seen) ?? (kind === "confirm" ? false : null);
    dispatchEvent(new CustomEvent(DIALOG_ANSWERED, { detail: JSON.stringify({ answer }) }));
  }

  private weigh(records: MutationRecord[]): void {
    const compared = new Map<Node, Set<string>>();
    for (const {
      type,
      target,
      attributeName: name,
      oldValue,
      addedNodes,
      removedNodes,
    } of records) {
      const element = target instanceof Element ? target : target.parentElement;
      if (!element || closest(element, "head")) continue;
      const nodes = type === "characterData" ? [target] : [...addedNodes, ...removedNodes];
      let isFaint: boolean;
      if (name) {
        // Only the first record of a batch has the value from before the gesture.
        const names = compared.get(element) ?? new Set();
        if (names.has(name)) continue;
        compared.set(element, names.add(name));
        if (lasting(name, oldValue) === lasting(name, element.getAttribute(name))) continue;
        isFaint =
          name === "style" && !/display|visib/.test(`${oldValue} ${element.getAttribute(name)}`);
        if (/^(hidden|aria-busy)$/.test(name) || (!isFaint && name === "style")) this.keep(element);
      } else {
        const isRipple =
          holds(this.gesture.element, element) &&
          nodes.every((node) => node instanceof HTMLSpanElement && !node.textContent);
        if (isRipple) continue;
        const wordings = nodes.map((node) =>
          node instanceof Text ? node.data.replace(/\d+/g, "") : undefined,
        );
        const isCount =
          nodes.every((node) => /\d/.test(node.textContent ?? "")) &&
          wordings.every((words) => words !== undefined && words === wordings[0]);
        isFaint = isCount && (type === "characterData" || removedNodes.length > 0);
        for (const node of type === "characterData" ? nodes : addedNodes)
          this.keep(node instanceof Element ? node : element);
      }
      if (isFaint && !this.isImmediate) this.faint.set(element, (this.faint.get(element) ?? 0) + 1);
      else this.note();
    }
  }

  private keep(element: Element): void {
    if (this.fresh.size < MOST_TEXTS) this.fresh.add(element);
  }
}

/** An attribute's value, less what only says that the pointer or the focus is on it. */
function lasting(name: string, value: string | null): string | null {
  if (/focus|hover/.test(name)) return "";
  return name === "class"
    ? (value ?? "").replace(PASSING_STATE, "").split(/\s+/).filter(Boolean).sort().join()
    : value;
}

export async function effects(settle: boolean): Promise<Effects> {
  await (settle ? quiet() : nextTask());
  if (!current) throw new StepError("page_changed", "The page was replaced.");
  return current.read();
}

export function stopWatching(): void {
  current?.stop();
  current = undefined;
}
