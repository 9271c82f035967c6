// What kind of thing an element is, by its markup and its ARIA role.
import type { Role } from "../../common/protocol";
import { closest } from "../dom";

const roles = (names: string) => names.replace(/\w+/g, "[role=$&]").replaceAll(" ", ",");
const types = (names: string) => names.replace(/[\w-]+/g, "[type=$&]").replaceAll(" ", ",");

const PRESSED_INPUTS = types("button submit reset image");
const NOT_TYPED_INPUTS = `${PRESSED_INPUTS},${types("hidden checkbox radio file range color")}`;

export const BUTTON = `button, input:is(${PRESSED_INPUTS}), summary, [role=button]`;
export const LINK = "a, area[href], [role=link]";
export const RADIO = `input[type=radio], ${roles("radio menuitemradio")}`;
export const CHECKBOX = `input[type=checkbox], ${roles("checkbox switch menuitemcheckbox")}`;
export const CHECKABLE = `${RADIO}, ${CHECKBOX}, [aria-pressed]`;
export const EDITOR = "[contenteditable]:not([contenteditable=false], [contenteditable] *)";
export const TEXT_BOX = `input:not(${NOT_TYPED_INPUTS}), textarea`;
export const TYPED = `${TEXT_BOX}, ${EDITOR}`;
export const DROPDOWN = `select, ${roles("combobox listbox")}, [aria-haspopup=listbox]`;
/** These open a list, which may or may not be one of values. */
export const OPENER = `[aria-haspopup=menu], [aria-haspopup=true], [tabindex]:is([class*=select i], [class*=dropdown i]):not([class*=selected i], [tabindex="-1"])`;
export const TOGGLE = `:is(button, a, [role=button])[aria-expanded]:is([aria-haspopup], [class*=dropdown i], [data-bs-toggle=dropdown], [data-toggle=dropdown])`;
export const SUGGESTS =
  "[aria-autocomplete=list], [class*=autocomplete i], [class*=typeahead i], [class*=suggest i]";
export const SLIDER =
  "input[type=range], [role=slider], [class*=slider i] > [class*=handle i][tabindex]";
export const FIELD = `${TYPED}, ${DROPDOWN}, ${RADIO}, ${CHECKBOX}, ${SLIDER}, input[type=color], ${roles("textbox searchbox spinbutton")}`;
export const TAKES_A_VALUE = `:is(${FIELD}):not(${CHECKABLE})`;
export const FILE_FIELD = "input[type=file]";
export const OPTION = roles("option menuitem menuitemradio menuitemcheckbox treeitem");
export const CONTROL = `${BUTTON}, ${LINK}, ${OPTION}, [role=tab]`;
export const HEADING = "h1, h2, h3, h4, h5, h6, [role=heading]";
export const ROW = "tr, li, article, [role=row], [role=listitem], [role=article]";
export const DIALOG = "dialog, [role=dialog], [role=alertdialog], [aria-modal=true]";
export const FORM = "form, [role=form]";

export const SELECTORS: Record<Role, string> = {
  button: BUTTON,
  link: LINK,
  tab: "[role=tab]",
  menuitem: OPTION,
  option: `${OPTION}, ${CHECKABLE}, option`,
  item: LINK,
  image: "img, [role=img], svg",
  heading: HEADING,
  expander: "summary, [aria-expanded]:not([role=combobox], [aria-haspopup])",
  field: FIELD,
  textbox: `${TYPED}, [role=textbox]`,
  searchbox: `${TYPED}, [role=searchbox]`,
  dropdown: `${DROPDOWN}, ${OPENER}, input[list]`,
  checkbox: CHECKBOX,
  radio: RADIO,
  slider: SLIDER,
  spinner: "input[type=number], [role=spinbutton]",
};

export function isSearchBox(element: Element): boolean {
  const clues = ["type", "role", "name", "id", "placeholder", "aria-label", "enterkeyhint"];
  const says = clues.map((name) => element.getAttribute(name) ?? "");
  return (
    says.some((text) =>
      /search|such|busca|recherch|cerca|zoek|filter|^(q|s|query|keywords?)$|検索|搜索|검색/i.test(
        text,
      ),
    ) || !!closest(element, "search, [role=search], form[action*=search i]")
  );
}

export function isDisabled(element: Element): boolean {
  return element.matches(":disabled") || !!closest(element, "[aria-disabled=true]");
}

export function isChecked(element: Element): boolean {
  if (element instanceof HTMLInputElement) return element.checked;
  return element.matches("[aria-checked=true], [aria-pressed=true], [aria-selected=true]");
}

export function isPassword(element: Element): boolean {
  return element.matches("[type=password], [autocomplete*=password], [name*=password i]");
}

export function nounFor(element: Element): string {
  const nouns: [string, string][] = [
    [RADIO, "radio button"],
    [CHECKBOX, "checkbox"],
    [DROPDOWN, "dropdown"],
    [`${FIELD}, ${FILE_FIELD}`, "field"],
    ["[role=tab]", "tab"],
    [`${OPTION}, option`, "option"],
    [BUTTON, "button"],
    [LINK, "link"],
  ];
  return nouns.find(([selector]) => element.matches(selector))?.[1] ?? "text";
}

export function isFieldRole(role: Role | null | undefined): boolean {
  return /field|box|dropdown|radio|slider|spinner|option/.test(role ?? "");
}
