// The list that a dropdown opens, wherever in the page it is drawn, and the search for an option
// in it.
import type { Entry } from "../../common/contracts";
import { SAME } from "../../common/likeness";
import { focus, insert, noteEdit, strike } from "../act/input";
import { BUSY, quiet, until } from "../changes";
import {
  closest,
  findAll,
  findIn,
  focused,
  holds,
  isInSight,
  isShown,
  outwards,
  parentOf,
  referredTo,
} from "../dom";
import { wrappersOf } from "../resolve/captions";
import { OPTION, TEXT_BOX } from "../resolve/kinds";
import { visibleText } from "../text";
import { fittest, type Option } from "./options";
import type { TextBox } from "./text";

const LIKE_AN_OPTION =
  "li, [data-value], [class*=option i], [class*=item i], [class*=suggestion i]";
const NOT_A_CHOICE =
  /^(no (results|options|matches|items|choices|data)|nothing found|loading|searching|(create|add) ["“])/i;
const FILTERING_MS = 2_500;
export const SUGGESTING_MS = 1_200;
const MOST_SCROLLS = 200;

export class OptionList {
  /** Every option that has been drawn, by its text. */
  readonly seen = new Map<string, Option>();
  private readonly shownBefore: Set<Element>;

  /** Made before the list is opened, since a list with no roles is known only by being new. */
  constructor(
    private readonly field: Element,
    private readonly face: Element,
  ) {
    this.shownBefore = new Set([...findAll(OPTION), ...this.plainRows()].filter(isShown));
  }

  options(): Option[] {
    const { field } = this;
    const parts = [field, focused() ?? field, ...wrappersOf(field).slice(0, 2)];
    const lists = parts.flatMap((part) =>
      ["aria-controls", "aria-owns"].flatMap((name) => referredTo(part, name)),
    );
    const isNew = (one: Element) =>
      !this.shownBefore.has(one) && isInSight(one) && !holds(one, field);
    let rows = [...lists, field].flatMap((list) => findIn(list, OPTION)).filter(isInSight);
    if (!rows.length) rows = findAll(OPTION).filter(isNew);
    if (!rows.length)
      rows = innermost(this.plainRows().filter((one) => isNew(one) && !this.liesOnFace(one)));
    const options = [...new Set(rows)]
      .filter((row) => !row.querySelector(`${OPTION}, ${TEXT_BOX}`))
      .map((element) => ({
        element,
        text: visibleText(element) || (element.ariaLabel ?? ""),
        code: element.getAttribute("data-value") ?? element.getAttribute("value") ?? undefined,
      }))
      .filter(({ text }) => text && !NOT_A_CHOICE.test(text));
    for (const option of options) this.seen.set(option.text, option);
    return options;
  }

  get isOpen(): boolean {
    return this.options().length > 0;
  }

  has(entry: Entry): boolean {
    return fittest(this.options(), entry)[1] >= SAME;
  }

  filterBox(): TextBox | undefined {
    const around = closest(this.options()[0]?.element ?? null, "[role=listbox]")?.parentElement;
    const inPopup = around && !holds(around, this.face) ? findIn(around, TEXT_BOX) : [];
    const caret = focused();
    const boxes = [
      ...(caret?.matches("[aria-autocomplete], [aria-controls], [type=search]") ? [caret] : []),
      this.field,
      ...findIn(this.face, TEXT_BOX),
      ...inPopup,
    ];
    return boxes.find(
      (box): box is TextBox => box.matches(`:is(${TEXT_BOX}):read-write`) && isShown(box),
    );
  }

  type(text: string): void {
    const box = this.filterBox();
    if (!box) return;
    focus(box);
    box.select();
    strike(box, text ? "Unidentified" : "Backspace", () => insert(box, text));
    noteEdit(box);
  }

  /** Brings the option among those that are drawn, if the list has it. */
  async lookFor(entry: Entry): Promise<void> {
    if (this.has(entry)) return;
    if (!this.filterBox()) return this.scrollTo(entry);
    for (const query of [entry.text, ...(entry.spellings ?? []).slice(0, 3)]) {
      const before = this.listing();
      this.type(query);
      await this.answer(entry, before, query === entry.text ? FILTERING_MS : SUGGESTING_MS);
      if (fittest(this.options(), entry)[0].length) return;
    }
  }

  /** Waits for the list to answer what was typed. */
  async answer(entry: Entry, before: string, limitMs: number): Promise<void> {
    const isLoading = () =>
      findAll(`${BUSY}, [class*=loading i], [class*=searching i]`).some(isInSight);
    await until(
      () => this.has(entry) || (![before, ""].includes(this.listing()) && !isLoading()),
      limitMs,
    );
    if (!this.has(entry)) await quiet();
  }

  private listing(): string {
    return this.options()
      .map(({ text }) => text)
      .join("\n");
  }

  private plainRows(): Element[] {
    const isWidget = !this.field.matches(TEXT_BOX);
    const home =
      (isWidget && parentOf(this.field)?.matches(":not(form, body)") && parentOf(this.field)) ||
      this.field;
    return [...findAll(LIKE_AN_OPTION), ...findIn(home, "div, a, button, p")];
  }

  /** What is drawn in the field itself is its value. */
  private liesOnFace(element: Element): boolean {
    const [own, other] = [this.face, element].map((one) => one.getBoundingClientRect()) as [
      DOMRect,
      DOMRect,
    ];
    return Math.abs(own.top - other.top) < Math.min(own.height, other.height) / 2;
  }

  /** A long list may draw only the options that are in view. */
  private async scrollTo(entry: Entry): Promise<void> {
    const overflows = (box: Element) =>
      box.scrollHeight > box.clientHeight + 4 && getComputedStyle(box).overflowY !== "visible";
    const options = this.options();
    const list = [...outwards(options[0]?.element ?? null)]
      .slice(1, 7)
      .findLast((box) => box !== document.scrollingElement && overflows(box));
    const drawnHeight = options.reduce(
      (sum, { element }) => sum + element.getBoundingClientRect().height,
      0,
    );
    if (!list || drawnHeight > list.scrollHeight * 0.7) return;
    const screens = Math.min(list.scrollHeight / list.clientHeight, MOST_SCROLLS);
    for (let screen = 0; screen < screens && !this.has(entry); screen++) {
      list.scrollTop = screen * list.clientHeight;
      await quiet();
    }
  }
}

function innermost(elements: Element[]): Element[] {
  const worded = elements.filter((element) => element.textContent.trim());
  const outer = new Set(worded.flatMap((element) => [...outwards(parentOf(element))]));
  return worded.filter((element) => !outer.has(element));
}
