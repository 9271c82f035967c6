// The facts about a document that the server can ask for.
import type { Frame } from "../common/contracts";
import type { Sense } from "../common/protocol";
import { readMarkup } from "./markup";
import { readOutline } from "./outline";
import { readImages, readLinks, readMetadata } from "./resources";
import type { Extent } from "./rows/cells";
import { readControls } from "./rows/surroundings";
import { readTables } from "./rows/tables";
import { visibleText } from "./text";
import { readTree } from "./tree";

type Fact = Sense & keyof Frame;

const SENSES: {
  [Name in Fact]: (extent: Extent, only?: Element) => Frame[Name] | Promise<Frame[Name]>;
} = {
  tables: readTables,
  tree: ({ after }, only) => readTree(only ?? document.body ?? document.documentElement, after),
  json_ld: () =>
    Array.from(document.querySelectorAll("script[type*='ld+json']"), (one) => one.textContent),
  controls: readControls,
  text: () =>
    document.contentType.includes("html")
      ? visibleText(document.documentElement)
      : (document.querySelector("pre") ?? document.documentElement).textContent,
  markup: readMarkup,
  links: readLinks,
  images: readImages,
  metadata: readMetadata,
  outline: readOutline,
};

/** With `only`, rows are read from that element alone. */
export async function observed(senses: Sense[], extent: Extent, only?: Element): Promise<Frame> {
  const url = location.protocol === "about:" ? document.baseURI : location.href;
  const frame = { url, title: document.title, language: document.documentElement.lang ?? "" };
  const withLinks = senses.includes("row_links");
  for (const sense of senses) {
    if (sense !== "row_links")
      Reflect.set(frame, sense, await SENSES[sense]({ ...extent, withLinks }, only));
  }
  return frame;
}
