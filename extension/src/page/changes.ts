// Whether a page is still changing by itself.
import { GESTURE_MADE, TIMERS_SOUGHT } from "../common/page-api";
import { isShown } from "./dom";
import { visibleText } from "./text";

export const BUSY =
  "[aria-busy=true], progress:not([value]), [role=progressbar]:not([aria-valuenow])";
const SAYS_LOADING = /^loading\b.{0,20}(\.\.\.|…)$/im;
// Changes closer together than this are one change, up to the longer limit.
const QUIET_MS = 40;
const BURST_MS = 400;
const POLL_MS = 50;
const REACTING_MS = 2_500;
export const EVERYTHING = { subtree: true, childList: true, characterData: true, attributes: true };

let actedAt = 0;
let hasChanged = false;
let change = Promise.withResolvers<void>();
const observer = new MutationObserver(() => {
  observer.disconnect();
  hasChanged = true;
  change.resolve();
});

export function noteAction(): void {
  actedAt = performance.now();
}

/** Called as the page is observed, so that no change is missed before the wait for one. */
export function watchForChange(): void {
  if (hasChanged) change = Promise.withResolvers();
  hasChanged = false;
  observer.observe(document, EVERYTHING);
}

export async function awaitChange(graceMs: number, limitMs: number): Promise<boolean> {
  const [entry] = performance.getEntriesByType("navigation");
  const loadedAt = entry instanceof PerformanceNavigationTiming ? entry.loadEventStart : 0;
  const graceLeftMs = Math.max(loadedAt, actedAt) + graceMs - performance.now();
  const patienceMs = looksBusy() ? limitMs : Math.min(graceLeftMs, limitMs);
  if (patienceMs <= 0 || !(await within(change.promise, patienceMs))) return false;
  await quiet();
  return true;
}

/** Resolves at the first pause in the page's changes. */
export async function quiet(): Promise<void> {
  const giveUpAt = performance.now() + BURST_MS;
  do watchForChange();
  while ((await within(change.promise, QUIET_MS)) && performance.now() < giveUpAt);
}

export function nextChange(limitMs: number): Promise<boolean> {
  watchForChange();
  return within(change.promise, limitMs);
}

/** Gives the first thing that `find` finds. Shadow roots and transitions change unannounced. */
export async function until<Found>(find: () => Found, limitMs: number): Promise<Found> {
  const giveUpAt = performance.now() + limitMs;
  for (;;) {
    const found = find();
    if (found || performance.now() >= giveUpAt) return found;
    await nextChange(POLL_MS);
    await nextTask();
  }
}

export function noteGesture(): void {
  dispatchEvent(new Event(GESTURE_MADE));
}

/** The page has timers running that a gesture set off. */
export function isReacting(): boolean {
  return !dispatchEvent(new Event(TIMERS_SOUGHT, { cancelable: true }));
}

export function reacted(): Promise<unknown> {
  return until(() => !isReacting(), REACTING_MS);
}

/** A page that has just been acted on may be about to replace what it shows. */
export async function afterAction(): Promise<void> {
  if (!actedAt || performance.now() - actedAt > BURST_MS) return;
  await quiet();
}

/** Half a document would give half a table. */
export async function parsed(): Promise<void> {
  if (document.readyState !== "loading") return;
  await new Promise((resolve) => document.addEventListener("readystatechange", resolve));
}

/** Unlike a timer, a message is not held back in a hidden tab. */
export function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => {
    port1.onmessage = resolve;
  });
}

export function looksBusy(): boolean {
  const isSpinning = (animation: Animation) =>
    animation.effect?.getTiming().iterations === Number.POSITIVE_INFINITY;
  return (
    Array.from(document.querySelectorAll(BUSY)).some(isShown) ||
    (performance.now() < 15_000 && document.getAnimations().some(isSpinning)) ||
    SAYS_LOADING.test(visibleText(document.documentElement))
  );
}

function within(event: Promise<void>, ms: number): Promise<boolean> {
  return new Promise((resolve) => {
    setTimeout(resolve, ms, false);
    event.then(() => resolve(true));
  });
}
