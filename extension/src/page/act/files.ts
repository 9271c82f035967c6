// Files going into a page, and the links that bring them out.
import { SAME } from "../../common/likeness";
import type { Effects, EncodedFile, Query } from "../../common/page-api";
import { StepError } from "../../common/protocol";
import { capitalised, quoted } from "../../common/wording";
import { isInSight } from "../dom";
import { describe, type Match, resolve } from "../resolve";
import { controlNames } from "../resolve/controls";
import { BUTTON, isDisabled, LINK } from "../resolve/kinds";
import { Scan } from "../resolve/scan";
import { inScope } from "../resolve/scopes";
import { soundsCommitting } from "./consent";
import { Watch } from "./effects";
import { announce, innermostAt } from "./input";
import { reach } from "./reach";
import { matchAt, surveyed } from "./survey";

const PAGE_SUFFIX = /^(s?html?|php|aspx?|jsp|cfm|do)$/;
const SAYS_DOWNLOAD =
  /\b(download|export|pdf|csv|xlsx?|zip|save as|herunterladen|télécharger|descargar)\b/i;

export function give(index: number, encoded: EncodedFile[]): Promise<Effects> {
  const match = matchAt(index);
  const { element } = match;
  const what = describe(match);
  const dataTransfer = new DataTransfer();
  for (const { name, media_type, content } of encoded) {
    const bytes = Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0));
    dataTransfer.items.add(new File([bytes], name, { type: media_type }));
  }
  const names = encoded.map(({ name }) => name).join(", ");
  const isInput = element instanceof HTMLInputElement;
  if (isInput) checkTakes(element, Array.from(dataTransfer.files), capitalised(what));
  const part = isInput && !isInSight(element) ? element : innermostAt(reach(element, what));
  const watch = new Watch({
    element,
    what: `giving ${names} to ${what}`,
    isSubmission: true,
    roots: surveyed.roots,
  });
  if (isInput) {
    element.files = dataTransfer.files;
    announce(element, "input", "change");
    watch.note(`Gave it ${names}`);
  } else {
    for (const type of ["dragenter", "dragover", "drop"]) {
      const event = new DragEvent(type, {
        bubbles: true,
        cancelable: true,
        composed: true,
        dataTransfer,
      });
      // A zone lights up for whatever is dragged over it, and only the drop shows that it was
      // taken.
      if (type === "drop") part.dispatchEvent(event);
      else watch.apart(() => part.dispatchEvent(event));
      if (type === "drop" && event.defaultPrevented) watch.note(`Dropped ${names}`);
    }
  }
  return watch.first();
}

function checkTakes(input: HTMLInputElement, files: File[], subject: string): void {
  if (isDisabled(input)) throw new StepError("disabled", `${subject} is disabled.`);
  if (files.length > 1 && !input.multiple)
    throw new StepError("rejected", `${subject} takes one file; say which.`);
  const kinds = input.accept
    .toLowerCase()
    .split(",")
    .map((kind) => kind.trim())
    .filter(Boolean);
  const fits = ({ name, type }: File, kind: string) =>
    kind.startsWith(".")
      ? name.toLowerCase().endsWith(kind)
      : kind === "*/*" ||
        type === kind ||
        (kind.endsWith("/*") && type.startsWith(kind.slice(0, -1)));
  const misfit = kinds.length
    ? files.find((file) => !kinds.some((kind) => fits(file, kind)))
    : undefined;
  if (misfit)
    throw new StepError(
      "rejected",
      `${subject} takes ${kinds.join(", ")}, which ${quoted(misfit.name)} is not.`,
    );
}

function suffixOf(element: Element): string {
  if (!(element instanceof HTMLAnchorElement)) return "";
  const suffix =
    (element.download || element.pathname).match(/\.([a-z]\w{0,4}|7z)$/i)?.[1]?.toLowerCase() ?? "";
  return PAGE_SUFFIX.test(suffix) || !/^(https?|blob|data):/.test(element.href) ? "" : suffix;
}

function nameOf(element: Element): string {
  return controlNames(element)[0]?.[0] ?? "";
}

function bringsFile(element: Element): boolean {
  return (
    element.hasAttribute("download") || !!suffixOf(element) || SAYS_DOWNLOAD.test(nameOf(element))
  );
}

/** "The June bill" is a link of that name, or the Download beside those words. */
export function downloadLinks(
  query: Query,
  frames: Element[],
  scan: Scan,
): [Match[], Set<Element>] {
  const { target, suffixes = [] } = query;
  const isWanted = (element: Element) =>
    !suffixes.length ||
    suffixes.some((suffix) =>
      suffixOf(element)
        ? suffixOf(element) === suffix
        : nameOf(element).toLowerCase().split(/\W/).includes(suffix),
    );
  let all = scan
    .all(`${LINK}, ${BUTTON}`)
    .filter((element) => bringsFile(element) && isWanted(element) && isInSight(element));
  const inside = target.within ? inScope([...all, ...frames], target.within, scan) : undefined;
  if (inside) all = all.filter((element) => inside.has(element));
  const asMatches = (elements: Element[], score: number) => {
    const byAddress = new Map(
      elements.map((element) => [
        suffixOf(element) ? (element as HTMLAnchorElement).href : element,
        element,
      ]),
    );
    return Array.from(
      byAddress.values(),
      (element): Match => ({ element, name: nameOf(element), score }),
    );
  };
  if (!target.name && !target.selector) return [asMatches(all, SAME), inside ?? new Set()];

  const named = resolve(query, frames, scan)[0].filter(
    ({ element, name }) =>
      element.matches(`${LINK}, ${BUTTON}`) &&
      isWanted(element) &&
      (bringsFile(element) || !soundsCommitting(name)),
  );
  const files = named.filter(({ element }) => bringsFile(element));
  if (files.length || target.selector) return [files.length ? files : named, inside ?? new Set()];
  // The last word may only say what kind of thing each row holds.
  const words = target.name?.split(" ") ?? [];
  for (const name of [words.join(" "), words.slice(0, -1).join(" ")].filter(Boolean)) {
    const beside = inScope(all, { kind: "row", name }, new Scan([name]));
    if (beside.size) return [asMatches([...beside], SAME), inside ?? new Set()];
  }
  const inAddress = all.filter((link) =>
    words.every((word) =>
      (link.getAttribute("download") || link.getAttribute("href") || "")
        .toLowerCase()
        .includes(word.toLowerCase()),
    ),
  );
  return [inAddress.length ? asMatches(inAddress, SAME) : named, inside ?? new Set()];
}

/** A click would open a PDF or a picture in the tab, so those are fetched by their address. */
export function fileAddress(index: number): string | null {
  const link = matchAt(index).element as HTMLAnchorElement;
  const isOwnDownload = link.hasAttribute("download") && link.origin === location.origin;
  return suffixOf(link) && link.protocol.startsWith("http") && !isOwnDownload ? link.href : null;
}
