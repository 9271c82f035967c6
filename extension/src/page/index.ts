// The entry point in a page's isolated world, where the page's own scripts cannot see it.
import type { Frame } from "../common/contracts";
import type { PageAnswer, PageApi } from "../common/page-api";
import { messageOf, type Sense, StepError } from "../common/protocol";
import { awaitChange, looksBusy, nextTask, parsed, watchForChange } from "./changes";
import { readMarkup } from "./markup";
import { readImages, readLinks, readMetadata } from "./resources";
import { scroll } from "./scroll";
import { readTables } from "./tables";
import { visibleText } from "./text";

const SMALLEST_FRAME = 20;

const SENSES: { [Name in Sense]: () => Frame[Name] } = {
  tables: readTables,
  text: () =>
    document.contentType.includes("html")
      ? visibleText(document.documentElement)
      : (document.querySelector("pre") ?? document.documentElement).textContent,
  markup: readMarkup,
  links: readLinks,
  images: readImages,
  metadata: readMetadata,
};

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
    watchForChange();
    const facts = Object.fromEntries(senses.map((sense) => [sense, SENSES[sense]()]));
    const url = location.protocol === "about:" ? document.baseURI : location.href;
    return { url, language: document.documentElement.lang ?? "", ...facts };
  },
  scroll,
  awaitChange,
  looksBusy,
  async status() {
    await nextTask();
    const [entry] = performance.getEntriesByType("navigation");
    return entry instanceof PerformanceNavigationTiming ? entry.responseStatus : 0;
  },
};

globalThis.taskpilotPage ??= async (name, args) => {
  let answer: PageAnswer<unknown>;
  try {
    answer = { value: await Reflect.apply(api[name], api, args) };
  } catch (error) {
    answer = {
      failure:
        error instanceof StepError
          ? { code: error.code, message: error.message }
          : { code: "unavailable", message: `The page could not be read: ${messageOf(error)}.` },
    };
  }
  return JSON.stringify(answer);
};
