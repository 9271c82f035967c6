// The entry point in a page's isolated world, where the page's own scripts cannot see it.
import type { Effects, PageAnswer, PageApi, PageCall, PageReply } from "../common/page-api";
import { messageOf, StepError } from "../common/protocol";
import { click, hover } from "./act/click";
import { complaintOnArrival } from "./act/complaints";
import { effects, stopWatching } from "./act/effects";
import { fileAddress, give } from "./act/files";
import { point, stopPointing } from "./act/point";
import { press } from "./act/press";
import { alternatives, reachFrame, survey } from "./act/survey";
import { barrier } from "./barrier";
import {
  afterAction,
  awaitChange,
  looksBusy,
  nextChange,
  nextTask,
  parsed,
  watchForChange,
} from "./changes";
import { fill } from "./fill";
import { confirmFilled, takeTyped } from "./fill/filled";
import { passwordFields, readFields, setFields } from "./fill/forms";
import { fillPlain } from "./fill/plain";
import { pinRefs } from "./pin";
import { highlight } from "./rows/highlight";
import { List } from "./rows/list";
import { listNews, moveList, readMoved } from "./rows/moves";
import { surveyList } from "./rows/surroundings";
import { pageNews, turnPage } from "./rows/turning";
import { scroll } from "./scroll";
import { observed } from "./senses";
import { showSlice } from "./slices";

const SMALLEST_FRAME = 20;

const api: PageApi = {
  async observe(senses) {
    if (window !== top && Math.min(innerWidth, innerHeight) < SMALLEST_FRAME) return null;
    if (!/html|^text\/|json/.test(document.contentType) || document.contentType === "text/xml") {
      const kind = document.contentType.replace(/.*\/|\+.*/g, "").toUpperCase();
      throw new StepError(
        "unavailable",
        `This is a file (${kind}), and TaskPilot reads web pages.`,
      );
    }
    await parsed();
    await afterAction();
    watchForChange();
    return observed(senses, {});
  },
  surveyList: (place) => surveyList(new List(place)),
  moveList,
  listNews,
  readMoved,
  turnPage,
  pageNews,
  highlight,
  scroll,
  awaitChange,
  nextChange,
  looksBusy,
  async loaded() {
    if (document.readyState !== "complete")
      await new Promise((resolve) => addEventListener("load", resolve));
  },
  traverse: (steps) => history.go(steps),
  pinRefs,
  survey,
  alternatives,
  reachFrame,
  click,
  press,
  hover,
  give,
  effects,
  complaintOnArrival,
  fill,
  fillPlain,
  confirmFilled,
  readFields,
  passwordFields,
  setFields,
  fileAddress,
  barrier,
  point,
  showSlice,
  standDown() {
    stopWatching();
    takeTyped();
    stopPointing();
  },
  async status() {
    await nextTask();
    const [entry] = performance.getEntriesByType("navigation");
    return entry instanceof PerformanceNavigationTiming ? entry.responseStatus : 0;
  },
};

async function answerTo(
  { page: name, args }: PageCall,
  early: (json: string) => void,
): Promise<string> {
  const onLeaving = (value: Effects) => early(JSON.stringify({ value }));
  const given = name === "click" || name === "press" ? [...args, onLeaving] : args;
  let answer: PageAnswer<unknown>;
  try {
    answer = { value: await Reflect.apply(api[name], api, given) };
  } catch (error) {
    answer = {
      failure:
        error instanceof StepError
          ? error.failure
          : { code: "unavailable", message: `The page could not be used: ${messageOf(error)}.` },
    };
  }
  // One JSON string crosses to the worker many times faster than the objects in it would.
  return JSON.stringify(answer);
}

// Two calls can each find the page bare, and both put this in.
if (!Reflect.has(globalThis, "taskpilot")) {
  Reflect.set(globalThis, "taskpilot", true);
  chrome.runtime.onConnect.addListener((port) => {
    const closed = new AbortController();
    port.onDisconnect.addListener(() => closed.abort(chrome.runtime.lastError));
    // The popup can close at any moment, with no chance to take its marks away.
    if (port.sender?.url?.endsWith("/popup.html"))
      port.onDisconnect.addListener(() => highlight([]));
    port.onMessage.addListener(async (call: PageCall) => {
      const send = (...reply: PageReply) => closed.signal.aborted || port.postMessage(reply);
      send(call.id, await answerTo(call, (json) => send(call.id, json, true)));
    });
  });
}
