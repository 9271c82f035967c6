// What an element's markup and surroundings say of it, read alike when it is pinned and sought.
import type { Marks, Scope } from "../../common/contracts";
import { fold } from "../../common/likeness";
import { closest, findIn, outwards } from "../dom";
import { sectionOf, textBeside } from "./captions";
import type { FormField } from "./fields";
import { groupNames } from "./groups";
import { CHECKABLE, DIALOG, FIELD, RADIO } from "./kinds";
import { actionsIn, clipped, spaced } from "./meaning";
import type { Scan } from "./scan";

export const SIGNALS = [
  "field_name",
  "test_id",
  "id",
  "link",
  "autocomplete",
  "placeholder",
  "type",
  "icon",
] as const;
export type Signal = (typeof SIGNALS)[number];
export type Signals = Pick<Marks, Signal>;

const TEST_IDS = ["data-testid", "data-test-id", "data-test", "data-cy", "data-qa"];
/** Words that say where an element is, or what it is built of, and not what it is for. */
const SAYS_NOTHING =
  /\b(btn|button|link|field|input|text|box|control|item|row|col|cell|value|option|data|param|answer|question|custom|action|cta|main|primary|secondary|default|first|second|third|last|left|right|top|bottom|one|two|three|form|el|[a-pr-z])\b/g;
const TOKEN = /[a-f\d]{16}|(?=[a-z_]*\d)(?=[\d_]*[a-z])\w{16}|[\w-]{40}|@|%40|;/i;
const PASSING_PARAMETER = /^utm_|token|sig|sess|sid$|csrf|nonce|auth|key$|^(ref|_|t|ts|v)$/i;
const MARGINS: [Scope["kind"], string][] = [
  ["dialog", DIALOG],
  ["navigation", "nav, [role=navigation]"],
  ["sidebar", "aside, [role=complementary]"],
  ["footer", "footer:not(:is(main, article, section, form) *), [role=contentinfo]"],
  ["header", "header:not(:is(main, article, section, form) *), [role=banner]"],
];

/** Enough to tell whether a text is the same again, without keeping it. */
export function digest(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x1000193);
  return (hash >>> 0).toString(36);
}

/** A numbered or generated code passes to another element as soon as the page is rearranged. */
function ifStable(code: string | null | undefined): string | undefined {
  if (!code || code.length > 100 || /[\d:«»@]|^_r_/.test(code.replace(/(address|line).?\d$/i, "")))
    return undefined;
  return fold(spaced(code)).replace(SAYS_NOTHING, "").trim() ? code : undefined;
}

// By the record of an element, which lasts for one search.
const known = new WeakMap<FormField, Signals>();

export function signalsOf(field: FormField): Signals {
  const signals = known.get(field) ?? readSignals(field);
  known.set(field, signals);
  return signals;
}

function readSignals({ element, native, members }: FormField): Signals {
  const parts = members?.slice(0, 1) ?? (native ? [native, element] : [element]);
  const read = (...names: string[]) =>
    parts.flatMap((part) => names.map((name) => part.getAttribute(name))).find(Boolean) ??
    undefined;
  const name = ifStable(read("name"));
  if (members) return { field_name: name };
  // The buttons and boxes that share a name differ in what each sends.
  const choice = element.matches(`${CHECKABLE}, button`) && read("value");
  const { type, form } = (native ?? element) as HTMLInputElement;
  const isTelling =
    type === "submit" ? !!form : /^(email|tel|password|url|search|file|date|time)$/.test(type);
  return {
    field_name: name && choice ? ifStable(choice) && `${name}#${digest(choice)}` : name,
    test_id: ifStable(read(...TEST_IDS)),
    id: ifStable(read("id")),
    link: linkOf(element),
    autocomplete: ifStable(read("autocomplete")?.replace(/^(on|off|nope|false)$/, "")),
    placeholder:
      (element.matches(":read-write") && clipped(read("placeholder") ?? "")) || undefined,
    type: isTelling ? type : undefined,
    icon: element.textContent.trim() || element.matches(FIELD) ? undefined : iconOf(element),
  };
}

function linkOf(link: Element): string | undefined {
  if (!(link instanceof HTMLAnchorElement) || !link.protocol.startsWith("http")) return undefined;
  const { pathname, hash, search, host } = link;
  const isBlank = /^(#[!0]?)?$/.test(link.getAttribute("href") ?? "");
  if (isBlank || TOKEN.test(pathname) || pathname.length > 180) return undefined;
  const query = [...new URLSearchParams(search)].filter(([key]) => !PASSING_PARAMETER.test(key));
  const method = link.dataset.method ?? link.dataset.turboMethod;
  const rest = [host !== location.host && host, ...query.sort(), hash, method].filter(Boolean);
  return rest.length ? `${pathname}#${digest(rest.join())}` : pathname;
}

function iconOf(element: Element): string | undefined {
  const parts = [element, ...findIn(element, "svg, use, path, img, i, span").slice(0, 5)];
  const read = (...names: string[]) =>
    parts.flatMap((part) => names.flatMap((name) => part.getAttribute(name) ?? [])).join(" ");
  const [action] = actionsIn(spaced(read("class", "data-icon", "data-testid", "src")));
  const named = read("class").match(/\b(fa|bi|mdi|icon|lucide)-\S+/g) ?? [];
  const drawing = [read("d", "data-icon", "src"), element.querySelector("use")?.href.baseVal];
  const looks = [...drawing, ...named].join("");
  return action ?? (looks ? digest(looks) : undefined);
}

/** The elements that give this signal, in sight or not. */
export function bearersOf(signal: Signal, value: string, scan: Scan): Element[] {
  const [code = ""] = signal === "link" || signal === "field_name" ? value.split("#") : [value];
  const having = (name: string) => `[${name}="${CSS.escape(code)}"]`;
  const end = code.split("/").findLast(Boolean);
  const selectors: Partial<Record<Signal, string>> = {
    field_name: `${having("name")}:not([type=hidden])`,
    test_id: TEST_IDS.map(having).join(),
    link: end ? `a[href*="${CSS.escape(end)}"]` : "a[href]",
    type: value === "submit" ? "button, input[type=submit]" : having("type"),
  };
  return scan
    .all(selectors[signal] ?? having(signal))
    .filter((element) => signalsOf({ element })[signal] === value);
}

export type Surroundings = Pick<Marks, "frame" | "region" | "form" | "heading">;

export function surroundingsOf({ element }: FormField): Surroundings {
  const form = (element as HTMLInputElement).form ?? closest(element, "form");
  const action = form?.getAttribute("action")?.split(/[?#;]/)[0];
  const unnumbered = (path: string) => digest(path.replace(/\d+/g, ""));
  return {
    frame: window === top ? undefined : unnumbered(location.pathname),
    region: MARGINS.find(([, selector]) => closest(element, selector))?.[0],
    form: action ? unnumbered(action) : undefined,
    heading: clipped(questionOf(element) ?? sectionOf(element)) || undefined,
  };
}

/** The radio buttons that are set as one with this. */
export function radiosWith(radio: Element): Element[] {
  const { name, form } = radio as HTMLInputElement;
  for (const box of outwards(radio)) {
    const radios = findIn<HTMLInputElement>(box, RADIO).filter(
      (other) => !name || (other.name === name && other.form === form),
    );
    if (radios.length > 1) return radios;
    if (box.matches("form, fieldset, [role=radiogroup], table")) break;
  }
  return [radio];
}

/** "Yes" means nothing without it. */
export function questionOf(element: Element): string | undefined {
  return element.matches(RADIO) ? groupNames(element, radiosWith(element))[0] : undefined;
}

export function nearbyOf({ element }: FormField): string {
  return digest(fold(textBeside(element, "previousSibling", 2).join(" ")));
}

export function traceOf({ element, native = element }: FormField): string {
  return digest(["id", "name", "href", ...TEST_IDS].map((one) => native.getAttribute(one)).join());
}
