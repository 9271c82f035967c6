// Waiting for browser events, with every listener removed when the wait is over.

interface Listenable<Listener> {
  addListener(listener: Listener): void;
  removeListener(listener: Listener): void;
}

export function listen<Listener>(
  event: Listenable<Listener>,
  listener: NoInfer<Listener>,
  signal: AbortSignal,
): void {
  event.addListener(listener);
  signal.addEventListener("abort", () => event.removeListener(listener));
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
