// Waiting for browser events, with every listener removed when the wait is over.

interface Listenable<Listener> {
  addListener(listener: Listener): void;
  removeListener(listener: Listener): void;
}

// Adding a listener is a message to the browser and a write to its preferences, so one that a run
// has needed is shared, and kept for a while. For good would wake the worker for every tab.
const LINGER_MS = 10_000;

interface Relay {
  listeners: Set<Handler>;
  relay: Handler;
  timer?: ReturnType<typeof setTimeout>;
}

// biome-ignore lint/suspicious/noExplicitAny: each event has arguments of its own
type Handler = (...args: any[]) => unknown;

const relays = new Map<Listenable<never>, Relay>();

export function listen<Listener extends Handler>(
  event: Listenable<Listener>,
  listener: NoInfer<Listener>,
  signal: AbortSignal,
): void {
  if (signal.aborted) return;
  const shared = relays.get(event) ?? relayFor(event);
  clearTimeout(shared.timer);
  shared.listeners.add(listener);
  signal.addEventListener("abort", () => {
    shared.listeners.delete(listener);
    if (shared.listeners.size) return;
    shared.timer = setTimeout(() => {
      relays.delete(event);
      event.removeListener(shared.relay as Listener);
    }, LINGER_MS);
  });
}

function relayFor<Listener extends Handler>(event: Listenable<Listener>): Relay {
  const listeners = new Set<Handler>();
  const relay: Handler = (...args) => {
    for (const listener of [...listeners]) listener(...args);
  };
  event.addListener(relay as Listener);
  relays.set(event, { listeners, relay });
  return relays.get(event) as Relay;
}

/** Rejects with the signal's reason when it is aborted. */
export function aborted(signal: AbortSignal): Promise<never> {
  return new Promise((_, reject) => {
    if (signal.aborted) reject(signal.reason);
    signal.addEventListener("abort", () => reject(signal.reason));
  });
}

export function after(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
