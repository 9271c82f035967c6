// Picking a date in a field's calendar: open it, turn it to the month, and click the day.
import { fold } from "../../common/likeness";
import { quoted } from "../../common/wording";
import { focus, insert, leaveEdited, noteEdit, tap } from "../act/input";
import { nextTask, until } from "../changes";
import { closest, findIn, isInSight, outwards } from "../dom";
import { wrappersOf } from "../resolve/captions";
import { faceOf } from "../resolve/fields";
import { isDisabled } from "../resolve/kinds";
import { visibleText } from "../text";
import { type Filled, type Filling, inWords, refusal } from "./filled";
import { jumpToYear, monthNames, type Sheet, sheets, turner, WAYS } from "./sheets";

const OPENING_MS = 1_500;
// A box that can be typed in need not have a calendar at all.
const GLANCE_MS = 80;
const TURNING_MS = 1_000;
const MOST_TURNS = 1_500;

export class Calendar {
  private readonly names = monthNames();
  private readonly shownBefore = new Set(sheets(this.names).map(({ root }) => root));

  /** Made before the field has the focus, so that its calendar can be told from any other. */
  constructor(private readonly filling: Filling) {}

  /** Nothing, if the field has no calendar. */
  async pick(date: string): Promise<Filled | undefined> {
    const { filling } = this;
    const [year = 0, month = 0, day = 0] = date.split("-").map(Number);
    if (!(await this.open())) return undefined;
    const sheet = await this.turnTo(year * 12 + month - 1);
    const cell = sheet.days[day - 1];
    const looksBarred = (at: Element) => /disabled|unselectable|unavailable/i.test(at.className);
    if (
      !cell ||
      [...outwards(cell)].slice(0, 2).some(looksBarred) ||
      isDisabled(cell) ||
      closest(cell, "[disabled]")
    ) {
      throw refusal(filling, `does not offer ${inWords(filling.entry)}`);
    }
    tap(cell);
    await nextTask();
    const { time } = filling.entry;
    if (time) await setClock(sheet, time);
    const stillHolds = () => {
      const numbers = this.read().match(/\d+/g)?.map(Number) ?? [];
      const hasMonth =
        numbers.includes(month) ||
        !!this.names[month - 1]?.some((name) => fold(this.read()).includes(name));
      const hasYear =
        numbers.includes(year) || numbers.includes(year % 100) || numbers.length === 1;
      return (
        numbers.includes(day) && hasMonth && hasYear && (!time || showsTime(this.read(), time))
      );
    };
    if (!(await until(stillHolds, TURNING_MS))) {
      throw refusal(
        filling,
        `did not keep ${inWords(filling.entry)}; it shows ${quoted(this.read())}`,
      );
    }
    return { shown: this.read(), stillHolds };
  }

  private read(): string {
    const { element } = this.filling;
    return (element as HTMLInputElement).value || visibleText(element);
  }

  private fresh(): Sheet[] {
    return sheets(this.names).filter(({ root }) => !this.shownBefore.has(root));
  }

  private own(): Sheet[] {
    const fresh = this.fresh();
    return fresh.length ? fresh : sheets(this.names);
  }

  private async open(): Promise<boolean> {
    const { element } = this.filling;
    const needsOne = !element.matches(":read-write");
    if (!this.fresh().length) tap(faceOf(element) ?? element);
    await nextTask();
    if (
      await until(
        () => this.fresh().length,
        needsOne && !this.shownBefore.size ? OPENING_MS : GLANCE_MS,
      )
    )
      return true;
    const opener = wrappersOf(element)
      .slice(0, 2)
      .flatMap((box) => findIn(box, "button[type=button], [role=button]"))
      .find((one) => /calendar|date/i.test(`${one.ariaLabel} ${one.className}`));
    if (opener) tap(opener);
    return (
      (needsOne || !!opener) && !!(await until(() => this.own().length, opener ? OPENING_MS : 0))
    );
  }

  private async turnTo(month: number): Promise<Sheet> {
    for (let turns = 0; turns < MOST_TURNS; turns++) {
      const shown = this.own();
      const [first] = shown;
      const wanted = shown.find((sheet) => sheet.month === month);
      if (wanted) return wanted;
      if (!first) throw refusal(this.filling, "closed its calendar");
      const isFar = Math.abs(month - first.month) >= 12;
      const hasJumped = !turns && isFar && jumpToYear(first, Math.floor(month / 12));
      const way = month < first.month ? WAYS.back : WAYS.on;
      const button =
        !hasJumped && ((isFar && turner(first, way, true)) || turner(first, way, false));
      if (button) tap(button);
      await nextTask();
      const hasTurned = await until(
        () => (this.own()[0]?.month ?? first.month) !== first.month,
        TURNING_MS,
      );
      if (!hasTurned && !hasJumped) break;
    }
    throw refusal(
      this.filling,
      `has a calendar that does not reach ${inWords(this.filling.entry)}`,
    );
  }
}

async function setClock({ root }: Sheet, time: string): Promise<void> {
  const [hour = 0, minute = 0] = time.split(":").map(Number);
  const panel = [...outwards(root)]
    .slice(0, 3)
    .find((at) => at.querySelector("[aria-label=hour i], input[class*=hour i]"));
  const parts = panel ? findIn<HTMLElement>(panel, "*").filter(isInSight) : [];
  const half = parts.find((part) => !part.firstElementChild && /^[ap]m$/i.test(part.textContent));
  for (const [name, value] of [
    ["hour", half ? hour % 12 || 12 : hour],
    ["minute", minute],
  ] as const) {
    const box = parts.find((part) =>
      part.matches(`input:is([aria-label*=${name} i], [class*=${name} i])`),
    );
    if (!(box instanceof HTMLInputElement)) return;
    focus(box);
    box.select();
    insert(box, `${value}`.padStart(2, "0"));
    noteEdit(box);
    leaveEdited();
  }
  if (half && /p/i.test(half.textContent) !== hour >= 12) tap(half);
  await nextTask();
}

function showsTime(shown: string, time: string): boolean {
  const [, hour, minute, half] = shown.match(/(\d\d?):(\d\d)(?::\d\d)? ?([ap](?=\.?m))?/i) ?? [];
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  return time.startsWith(`${`${hours}`.padStart(2, "0")}:${minute}`);
}
