// Runs in the page's own world. A native dialog would freeze the page, and the step with it, so
// during a step the extension answers. At any other time nobody listens, and the real one opens.
import { DIALOG_ANSWERED, DIALOG_ASKED, SHIM_SOUGHT } from "../common/page-api";
import { followTimers } from "./timers";

function ask(kind: string, text: unknown): { answer: unknown } | undefined {
  let reply: { answer: unknown } | undefined;
  const listener = (event: Event) => {
    reply = JSON.parse((event as CustomEvent<string>).detail);
  };
  addEventListener(DIALOG_ANSWERED, listener);
  dispatchEvent(
    new CustomEvent(DIALOG_ASKED, { detail: JSON.stringify([kind, String(text ?? "")]) }),
  );
  removeEventListener(DIALOG_ANSWERED, listener);
  return reply;
}

function install(): void {
  addEventListener(SHIM_SOUGHT, (event) => event.preventDefault());

  for (const kind of ["alert", "confirm", "prompt"] as const) {
    const native = window[kind];
    Reflect.set(window, kind, (...args: unknown[]) => {
      const reply = ask(kind, args[0]);
      return reply ? reply.answer : Reflect.apply(native, window, args);
    });
  }

  // The browser blocks a window that no real click asked for, so the extension opens it instead.
  const open = window.open;
  window.open = (url, ...rest) => {
    const opened = open.call(window, url, ...rest);
    if (!opened && url) ask("open", new URL(url, document.baseURI).href);
    return opened;
  };

  addEventListener("error", ({ message }) => message && ask("error", message));
  followTimers();
}

if (dispatchEvent(new Event(SHIM_SOUGHT, { cancelable: true }))) install();
