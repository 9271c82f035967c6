// The recorder's entry point, in each frame of a recorded tab. It listens only while recording.
import { box, showOverlay } from "../page/overlay";
import { HEARD, HUSH, type Recorder, type Report } from "./draft";
import { flush, sweep, take } from "./hand";
import { onDrop, onFocus, onInput, onKeyDown, onKeyUp } from "./keys";
import { followed, missed, outbox, send } from "./outbox";
import * as pointer from "./pointer";
import { isSecretAnswer } from "./secrets";

const FAREWELL_MS = 8_000;
const SIGN = `left:50%;bottom:16px;translate:-50%;padding:6px 14px;border-radius:16px;background:#1b1b26;box-shadow:0 0 0 1px #fff4,0 2px 10px #0005;white-space:nowrap`;

let listening: AbortController | undefined;

function showSign(words: string, dotColour: string, signal: AbortSignal): void {
  if (window !== top) return;
  const sign = box(SIGN, words);
  const dot = `position:static;display:inline-block;width:9px;height:9px;margin-right:8px;border-radius:50%`;
  sign.prepend(box(`${dot};background:${dotColour}`));
  showOverlay(() => [sign], signal);
}

function onHeard({ detail }: CustomEvent<string>): void {
  const [kind, question, answer] = JSON.parse(detail);
  if (kind === "close") missed("closing");
  else if (kind === "chooser") missed("chooser");
  else if (typeof answer !== "string") send({ gesture: "answered", accepted: answer === true });
  else if (isSecretAnswer(question, answer)) missed("secret_prompt");
  else send({ gesture: "answered", accepted: true, reply: answer });
}

function onSteering(): void {
  flush();
  followed("steering");
}

function onNavigate({ userInitiated, navigationType, destination }: NavigateEvent): void {
  if (navigationType === "traverse" ? !userInitiated : !destination.sameDocument) onSteering();
}

/** A gesture that cannot be read must not just be absent from the review. */
function hear(handle: (event: never) => unknown, event: Event): void {
  try {
    handle(event as never);
  } catch (error) {
    missed("unreadable");
    throw error;
  }
}

function listen(signal: AbortSignal): void {
  const options = { capture: true, passive: true, signal };
  const trusted = {
    pointerdown: pointer.onPointerDown,
    pointerup: pointer.onPointerUp,
    pointercancel: pointer.onPointerCancel,
    dragstart: pointer.onDragStart,
    dblclick: pointer.onDoubleClick,
    keydown: onKeyDown,
    keyup: onKeyUp,
    beforeinput: onInput,
    paste: onInput,
    input: onInput,
    focusin: onFocus,
    drop: onDrop,
    submit: onSteering,
    blur: ({ target }: Event) => target === window && flush(true),
    pagehide: () => flush(),
    pageshow: checkIn,
  };
  for (const [type, handle] of Object.entries(trusted))
    addEventListener(type, (event) => event.isTrusted && hear(handle, event), options);
  addEventListener("click", (event) => hear(pointer.onClick, event), options);
  addEventListener(HEARD, onHeard as EventListener, options);
  navigation.addEventListener("navigate", onNavigate, options);
}

async function post(report: Report): Promise<void> {
  try {
    if (!(await chrome.runtime.sendMessage(report))) recorder.stop("");
  } catch {
    // If the extension has been reloaded or removed, nobody is listening.
    if (!chrome.runtime?.id) recorder.stop("");
  }
}

/** A page that was loading, or in the browser's cache, may have missed the recording's end. */
function checkIn(): void {
  post({ recorder: "report", gestures: [], prints: [] });
}

const recorder: Recorder = {
  start(prints, values) {
    const all = new Map([...outbox.prints, ...prints].map((print) => [print.hash, print]));
    Object.assign(outbox, { prints: [...all.values()], values, post });
    // A document that is written anew loses its listeners, so they are always added afresh.
    listening?.abort();
    listening = new AbortController();
    listen(listening.signal);
    if (document.documentElement) showSign("TaskPilot is recording", "#ef4444", listening.signal);
    sweep(undefined);
    checkIn();
  },
  stop(farewell) {
    let last: Report | undefined;
    outbox.post = (report) => {
      last = report;
    };
    take(undefined);
    Object.assign(outbox, { prints: [], values: [] });
    listening?.abort();
    dispatchEvent(new Event(HUSH));
    if (farewell) showSign(farewell, "#fbbf24", AbortSignal.timeout(FAREWELL_MS));
    return last;
  },
};

// An element's id is a global too, so only an own property shows that this has run before.
if (!Object.hasOwn(globalThis, "taskpilotRecorder"))
  Reflect.set(globalThis, "taskpilotRecorder", recorder);
