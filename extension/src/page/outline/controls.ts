// What can be clicked: its role, its states, where it leads, and a name for one that shows no words.

import { own } from "../own";
import { ariaLabels } from "../resolve/captions";
import { oneLine } from "../text";

// Room for a label, and little for anything else.
const LONGEST_UNSEEN = 80;
const LONGEST_ADDRESS = 8_000;
const ROLES = new Map([
  ["button", "button"],
  ["link", "link"],
  ["tab", "tab"],
  ["menuitem", "menuitem"],
  ["option", "option"],
  ["treeitem", "option"],
]);
const STATES: [selector: string, word: string][] = [
  [":disabled, [aria-disabled=true]", "disabled"],
  ["[aria-expanded=true], details[open] > summary", "expanded"],
  ["[aria-expanded=false]:not([role=combobox]), details:not([open]) > summary", "collapsed"],
  ["[aria-selected=true]", "selected"],
  ["[aria-pressed=true]", "pressed"],
  ["[aria-current]:not([aria-current=false])", "current"],
];
const ANY_STATE =
  ":disabled, summary, [aria-disabled], [aria-expanded], [aria-selected], [aria-pressed], [aria-current]";
const ICON =
  /(?:^|[\s#])(?:fa|bi|icon|glyphicon|mdi|lucide|ti|pi|octicon)-(?!solid|regular|fw|lg|sm|button|btn)([a-z][a-z-]*)/;

export function controlRole(
  element: Element,
  tag: string,
  role: string | null,
): string | undefined {
  const stated = role ? ROLES.get(role) : undefined;
  if (stated) return stated;
  if (tag === "a") return element.hasAttribute("href") ? "link" : undefined;
  if (tag === "button" || tag === "summary") return "button";
  const isPressed =
    tag === "input" && /^(button|submit|reset|image)$/.test((element as HTMLInputElement).type);
  return isPressed ? "button" : undefined;
}

export function statesOf(element: Element): string {
  if (!element.matches(ANY_STATE)) return "";
  return STATES.flatMap(([selector, word]) => (element.matches(selector) ? word : [])).join(" ");
}

/** As it is written. The server works out the few that it shows. */
export function addressOf(element: Element, tag: string): string {
  if (tag === "a") {
    const href = element.getAttribute("href");
    return href === null || href.length > LONGEST_ADDRESS ? "" : href || "#";
  }
  const { form, type } = element as HTMLInputElement;
  if (!form || (type !== "submit" && type !== "image")) return "";
  return (element.getAttribute("formaction") ?? own(form).getAttribute("action")) || location.href;
}

export function unseenName(text: string): string {
  return oneLine(text).slice(0, LONGEST_UNSEEN);
}

/** The words that it shows, unless they are only a sign such as ×, or an icon font's. */
export function nameOf(element: Element, shown: string): string {
  if (/[a-z]{3} /i.test(shown)) return shown;
  if (/[\p{L}\p{N}]/u.test(shown) && !/^[xX]$/.test(shown)) {
    // An icon font draws a word such as "menu" as a picture.
    return (/^[a-z_]+$/.test(shown) && unseenName(element.ariaLabel ?? "")) || shown;
  }
  if (element instanceof HTMLInputElement && element.type !== "image") {
    return element.value || unseenName(element.ariaLabel ?? element.type);
  }
  const inner = element.querySelector("[alt]:not([alt='']), [aria-label], [title]");
  const said = statedName(element) || (inner && statedName(inner));
  if (said) return unseenName(said);
  const spoken = element.querySelector("style, script") ? "" : element.textContent.trim();
  return unseenName(spoken || iconName(element));
}

function statedName(element: Element): string | null | undefined {
  const label = element.hasAttribute("aria-labelledby")
    ? ariaLabels(element)[0]
    : element.ariaLabel;
  return label || element.getAttribute("alt") || element.getAttribute("title");
}

function iconName(element: Element): string {
  for (const part of [element, ...element.querySelectorAll("i, span, svg, use")]) {
    const name =
      part.getAttribute("data-icon") ??
      ICON.exec(`${part.getAttribute("class")} ${part.getAttribute("href")}`)?.[1] ??
      part.getAttribute("data-testid");
    if (name) return name;
  }
  return element.id || (element.getAttribute("class") ?? "").slice(0, 30);
}
