// Dropdowns that pages build for themselves: open one, find the option, click it, and read it back.
import { EQUIVALENT, fold, SAME } from "../../common/likeness";
import { quoted } from "../../common/wording";
import { soundsCommitting } from "../act/consent";
import { focus, insert, noteEdit, strike, tap } from "../act/input";
import { BUSY, nextTask, quiet, until } from "../changes";
import {
  closest,
  findAll,
  findIn,
  focused,
  holds,
  isInSight,
  isShown,
  outwards,
  referredTo,
} from "../dom";
import { captionText, wrappersOf } from "../resolve/captions";
import { isDisabled, OPTION, TEXT_BOX } from "../resolve/kinds";
import { visibleText } from "../text";
import { optionsOf } from "./choices";
import { type Filled, type Filling, inWords, refusal } from "./filled";
import { fittest, itemsOf, type Option, theOption } from "./options";
import type { TextBox } from "./text";

const LIKE_AN_OPTION =
  "li, [data-value], [class*=option i], [class*=item i], [class*=suggestion i]";
const NOT_A_CHOICE =
  /^(no (results|options|matches|items|choices|data)|nothing found|loading|searching|(create|add) ["“])/i;
const OPENING_MS = 3_000;
const FILTERING_MS = 2_500;
const SUGGESTING_MS = 1_200;
const MOST_SCROLLS = 200;

export class Dropdown {
  private readonly shownBefore = new Set(findAll(`${OPTION}, ${LIKE_AN_OPTION}`).filter(isShown));

  constructor(
    private readonly filling: Filling,
    private readonly face: Element,
    private readonly native?: Element,
  ) {}

  async choose(): Promise<Filled> {
    const { filling, native } = this;
    const isMultiple =
      !!native?.matches("[multiple]") ||
      !!closest(filling.element, "[multiple], [aria-multiselectable=true], [class*=multi i]");
    const known = native instanceof HTMLSelectElement ? optionsOf(native) : [];
    const chosen: string[] = [];
    for (const item of isMultiple ? itemsOf(filling, known) : [filling])
      chosen.push(await this.chooseOne(item));
    if (this.options().length && !filling.element.matches("[role=listbox]:not([aria-haspopup])"))
      this.close();
    return {
      shown: chosen.join(", "),
      stillHolds: () => chosen.every((text) => this.displays(text)),
    };
  }

  /** For a box that has been typed in, and may suggest the value in its own form. */
  async acceptSuggestion(): Promise<Filled | undefined> {
    const { entry, picks } = this.filling;
    await until(
      () => this.exact(this.filling) || (this.options().length && !this.isLoading()),
      SUGGESTING_MS,
    );
    if (!this.exact(this.filling)) await quiet();
    const options = this.options();
    if (!options.length || (!picks && fittest(options, entry)[1] < EQUIVALENT)) return undefined;
    const text = await this.pick(theOption(options, this.filling));
    return { shown: text, stillHolds: () => this.displays(text) };
  }

  private async chooseOne(item: Filling): Promise<string> {
    const current = this.displayed().map((text) => ({ element: this.face, text }));
    const [[already], fit] = fittest(current, item.entry);
    if (already && fit >= SAME && !this.options().length) return already.text;
    try {
      await this.open();
      const seen = new Map(this.options().map((option) => [option.text, option]));
      if (!this.exact(item))
        await (this.filterBox() ? this.filter(item) : this.scrollTo(item, seen));
      const options = this.options();
      const isThere = fittest(options, item.entry)[0].length > 0;
      const option = theOption(isThere ? options : [...seen.values()], item);
      if (!isThere) throw refusal(item, `no longer shows ${quoted(option.text)}`);
      return await this.pick(option);
    } catch (error) {
      if (this.filterBox()?.value) this.type("");
      this.close();
      throw error;
    }
  }

  private options(): Option[] {
    const { element } = this.filling;
    const parts = [element, focused() ?? element, ...wrappersOf(element).slice(0, 2)];
    const lists = parts.flatMap((part) => [
      ...referredTo(part, "aria-controls"),
      ...referredTo(part, "aria-owns"),
    ]);
    const own = [...lists, element].flatMap((list) => findIn(list, OPTION)).filter(isInSight);
    const isNew = (one: Element) =>
      !this.shownBefore.has(one) && isInSight(one) && !holds(one, element);
    const marked = own.length ? own : findAll(OPTION).filter(isNew);
    const plain = marked.length ? [] : findAll(LIKE_AN_OPTION).filter(isNew);
    const rows = plain.filter(
      (one) =>
        !one.querySelector(TEXT_BOX) &&
        !plain.some((other) => other !== one && holds(one, other) && other.textContent.trim()),
    );
    return [...new Set([...marked, ...rows])]
      .filter((one) => !one.querySelector(OPTION))
      .map((one) => ({
        element: one,
        text: visibleText(one) || (one.ariaLabel ?? ""),
        code: one.getAttribute("data-value") ?? one.getAttribute("value") ?? undefined,
      }))
      .filter(({ text }) => text && !NOT_A_CHOICE.test(text));
  }

  private exact({ entry }: Filling): boolean {
    return fittest(this.options(), entry)[1] >= SAME;
  }

  private isLoading(): boolean {
    return findAll(`${BUSY}, [class*=loading i], [class*=searching i]`).some(isInSight);
  }

  private filterBox(): TextBox | undefined {
    const list = closest(this.options()[0]?.element ?? null, "[role=listbox]")?.parentElement;
    const own = [this.filling.element, ...findIn(this.face, TEXT_BOX)];
    const isOwn = (box: Element) =>
      own.includes(box) ||
      !!box.matches("[aria-autocomplete], [aria-controls], [type=search]") ||
      (!!list && !holds(list, this.face) && holds(list, box));
    const boxes = [
      focused(),
      ...own,
      ...(list && !holds(list, this.face) ? findIn(list, TEXT_BOX) : []),
    ];
    return boxes.find(
      (box): box is TextBox =>
        !!box?.matches(`:is(${TEXT_BOX}):read-write`) && isShown(box) && isOwn(box),
    );
  }

  private async open(): Promise<void> {
    const { element } = this.filling;
    if (this.options().length) return;
    if (
      !element.matches(TEXT_BOX) &&
      soundsCommitting(captionText(element)) &&
      !element.matches("[role=combobox]")
    ) {
      throw refusal(this.filling, "is a button that commits; say “click” for that");
    }
    tap(this.face);
    if (!holds(this.face, focused() ?? null) && !this.filterBox()) focus(element);
    await nextTask();
    // A box that can be typed in may show nothing until it is.
    const isOpen = () => this.options().length > 0;
    if (await until(isOpen, this.filterBox() ? 150 : OPENING_MS / 2)) return;
    if (!closest(element, "[aria-expanded=true]")) strike(element, "ArrowDown");
    if (!this.filterBox() && !(await until(isOpen, OPENING_MS)))
      throw refusal(this.filling, "showed no options when it was clicked");
  }

  private type(text: string): void {
    const box = this.filterBox();
    if (!box) return;
    focus(box);
    box.select();
    strike(box, text ? "Unidentified" : "Backspace", () => insert(box, text));
    noteEdit(box);
  }

  private async filter(item: Filling): Promise<void> {
    const { text, spellings = [] } = item.entry;
    const listing = () =>
      this.options()
        .map((option) => option.text)
        .join("\n");
    for (const query of [text, ...spellings.slice(0, 3)]) {
      const before = listing();
      this.type(query);
      const hasAnswered = () =>
        this.exact(item) || (listing() !== before && listing() !== "" && !this.isLoading());
      await until(hasAnswered, query === text ? FILTERING_MS : SUGGESTING_MS);
      if (!this.exact(item)) await quiet();
      if (fittest(this.options(), item.entry)[0].length) return;
    }
  }

  /** A long list may draw only the options that are in view. */
  private async scrollTo(item: Filling, seen: Map<string, Option>): Promise<void> {
    const overflows = (box: Element) =>
      box.scrollHeight > box.clientHeight + 4 && getComputedStyle(box).overflowY !== "visible";
    const options = this.options();
    const list = [...outwards(options[0]?.element ?? null)].slice(1, 6).find(overflows);
    const drawnHeight = options.reduce(
      (sum, { element }) => sum + element.getBoundingClientRect().height,
      0,
    );
    if (!list || list === document.scrollingElement || drawnHeight > list.scrollHeight * 0.7)
      return;
    for (
      let turn = 0;
      turn < MOST_SCROLLS && turn * list.clientHeight < list.scrollHeight && !this.exact(item);
      turn++
    ) {
      list.scrollTop = turn * list.clientHeight;
      await quiet();
      for (const option of this.options()) seen.set(option.text, option);
    }
  }

  private async pick({ element, text }: Option): Promise<string> {
    const { filling } = this;
    if (isDisabled(element)) throw refusal(filling, `has ${quoted(text)} disabled`);
    if (element.matches("[role=menuitem], a, button") && soundsCommitting(text))
      throw refusal(filling, `offers ${quoted(text)}, which commits; say “click” for that`);
    element.scrollIntoView({ block: "nearest", behavior: "instant" });
    tap(element);
    await nextTask();
    const isMarked = () =>
      element.matches("[aria-selected=true], [aria-checked=true]") &&
      !!closest(
        element,
        "[aria-multiselectable=true], [role=listbox]:is([tabindex], :focus-within)",
      ) &&
      isInSight(element);
    const isTaken = () =>
      this.displays(text) &&
      (!isInSight(element) ||
        this.filterBox()?.value !== text ||
        !!closest(filling.element, "[aria-expanded=false]"));
    const isPlainList = filling.element.matches("[role=listbox]:not([aria-haspopup])");
    if (!(await until(() => isTaken() || (isPlainList && isMarked()), FILTERING_MS)))
      throw refusal(filling, `did not keep ${inWords(filling.entry)}`);
    return text;
  }

  /** What the closed widget shows, and what the input behind it holds. */
  private displayed(): string[] {
    const { element } = this.filling;
    if (this.native instanceof HTMLSelectElement)
      return Array.from(this.native.selectedOptions, ({ label }) => label);
    if (element.matches("[role=listbox]:not([aria-haspopup])"))
      return findIn(element, "[aria-selected=true]").map((one) => visibleText(one));
    const offered = new Set(this.options().map((option) => option.element));
    const boxes = [element, ...wrappersOf(element).slice(0, element.matches(TEXT_BOX) ? 4 : 0)];
    const texts = boxes.flatMap((box) =>
      findIn(box, "*").some((one) => offered.has(one)) ? [] : visibleText(box).split("\n"),
    );
    return [(element as HTMLInputElement).value ?? "", ...texts].filter(Boolean);
  }

  private displays(text: string): boolean {
    const wanted = ` ${fold(text)} `;
    // A closed dropdown may show only the first line or the first part of its option.
    const lead = fold(text.split(/\n|\s[-–—(]|,/)[0] ?? "");
    return this.displayed()
      .map(fold)
      .some(
        (shown) =>
          ` ${shown} `.includes(wanted) ||
          shown === lead ||
          shown === fold(this.filling.entry.text),
      );
  }

  private close(): void {
    // Escape would go on to close a dialog that the dropdown is in.
    if (this.options().length && !closest(this.face, "dialog, [role=dialog]"))
      strike(focused() ?? this.face, "Escape");
    focus(undefined);
  }
}
