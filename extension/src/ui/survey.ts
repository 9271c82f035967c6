import type { PageSurvey } from "../common/contracts";
import { webUrl } from "../common/urls";

/** Counts what the tab holds. It leaves no code behind, and takes none of the page's text. */
export async function surveyTab({
  id: tabId,
  url,
}: chrome.tabs.Tab): Promise<PageSurvey | undefined> {
  if (tabId === undefined || !webUrl(url)) return undefined;
  const frames = await chrome.scripting
    .executeScript({ target: { tabId }, injectImmediately: true, func: survey })
    .catch(() => []);
  return frames[0]?.result;
}

// This is sent to the page as source text, so it can use nothing from outside itself.
function survey(): PageSurvey {
  const count = (selector: string) => document.querySelectorAll(selector).length;
  // biome-ignore lint/performance/useDomNodeTextContent: scripts and hidden text must not count
  const text = document.body?.innerText.slice(0, 200_000) ?? "";
  const tables = Array.from(document.querySelectorAll("table")).filter(
    (table) => table.role !== "presentation" && table.checkVisibility(),
  );
  const paragraphs = Array.from(document.querySelectorAll("p"), (one) => one.textContent.length);
  const cardsIn = ({ children }: Element) =>
    Array.from(children).filter(
      (one) =>
        one.className === children[1]?.className &&
        one.querySelector("h2, h3, h4, img") &&
        one.querySelector("a, button") &&
        one.textContent.trim(),
    ).length;
  const lists = Array.from(
    document.querySelectorAll(":is(ul, ol, div, section, main):has(> :nth-child(4))"),
  );
  return {
    table_rows: tables.reduce(
      (most, table) => Math.max(most, table.rows.length),
      count("[role=row]"),
    ),
    cards: Math.max(
      0,
      ...lists
        .filter((list) => !list.closest("nav, header, footer, aside"))
        .slice(0, 200)
        .map(cardsIn),
    ),
    paragraph_characters: paragraphs.filter((size) => size > 120).reduce((a, b) => a + b, 0),
    emails: count("a[href^='mailto:']") + (text.match(/\w@[\w-]{1,63}\.\w/g)?.length ?? 0),
    phones: count("a[href^='tel:']") + (text.match(/\+\d[\d ().-]{8,20}/g)?.length ?? 0),
    links: count("a[href]"),
    images: document.images.length,
    fields: Array.from(
      document.querySelectorAll("input:read-write:not([type=search], [type=password]), select"),
    ).filter((field) => field.checkVisibility()).length,
  };
}
