// A page often answers a gesture from a timer, as when it debounces a filter. Until that has fired,
// what it shows is stale. Only the timers that a gesture sets off are followed.
import { GESTURE_MADE, TIMERS_SOUGHT } from "../common/page-api";

const AFTER_GESTURE_MS = 25;
// Shorter ones are over by the next look, and longer ones hide notices and end sessions.
const [SHORTEST_MS, LONGEST_MS] = [20, 1_000];
// A timer may set another, but a ticker does so for ever.
const GENERATIONS = 2;

export function followTimers(): void {
  const { setTimeout: set, clearTimeout: clear } = window;
  const pending = new Set<unknown>();
  let generationsLeft = 0;
  let closing: number | undefined;

  addEventListener(GESTURE_MADE, () => {
    generationsLeft = GENERATIONS;
    clear(closing);
    closing = set(() => {
      generationsLeft = 0;
    }, AFTER_GESTURE_MS);
  });
  addEventListener(TIMERS_SOUGHT, (event) => pending.size && event.preventDefault());

  Reflect.set(window, "setTimeout", (handler: TimerHandler, ms = 0, ...args: unknown[]) => {
    const left = generationsLeft;
    if (!left || typeof handler !== "function" || ms < SHORTEST_MS || ms > LONGEST_MS)
      return set(handler, ms, ...args);
    const id = set(() => {
      const outer = generationsLeft;
      pending.delete(id);
      generationsLeft = left - 1;
      try {
        handler.apply(window, args);
      } finally {
        generationsLeft = outer;
      }
    }, ms);
    pending.add(id);
    return id;
  });
  Reflect.set(window, "clearTimeout", (id: number) => {
    pending.delete(id);
    clear(id);
  });
}
