// A date picker's calendar, known by what it shows: a month's name over that month's days.
import { fold } from "../../common/likeness";
import { announce, focus, insert, tap } from "../act/input";
import { nextTask, until } from "../changes";
import { closest, findAll, findIn, holds, isInSight, isShown, outwards } from "../dom";
import { wrappersOf } from "../resolve/captions";
import { faceOf } from "../resolve/fields";
import { isDisabled } from "../resolve/kinds";
import { visibleText } from "../text";
import { type Filled, type Filling, inWords, refusal } from "./filled";

const OPENING_MS = 1_500;
// A box that can be typed in need not have a calendar at all.
const GLANCE_MS = 80;
const TURNING_MS = 1_000;
const MOST_TURNS = 1_500;
const WAYS = {
  back: /prev|back|earlier|zurück|précédent|anterior|^[‹<←«]$/i,
  on: /next|forward|later|weiter|nächst|suivant|siguiente|^[›>→»]$/i,
};

interface Sheet {
  root: Element;
  days: Element[];
  /** Months since the year 0. */
  month: number;
}

function monthNames(): string[][] {
  const locales = [document.documentElement.lang, "en", navigator.language].filter((tag) =>
    /^[a-z]{2,3}(-[a-z]{2,4})?$/i.test(tag),
  );
  return Array.from({ length: 12 }, (_, month) =>
    locales.flatMap((tag) =>
      (["long", "short"] as const).map((style) =>
        fold(new Date(2000, month).toLocaleString(tag, { month: style })),
      ),
    ),
  );
}

/** Each run of cells that counts from 1 to the end of a month. */
function runsOfDays(): Element[][] {
  const runs: Element[][] = [];
  for (const cell of findAll("td, td *, span, div, button, a, abbr, time, li")) {
    const day =
      !cell.firstElementChild && cell.textContent.length < 30 ? Number(cell.textContent) : 0;
    if (!(day >= 1 && day <= 31) || !isShown(cell)) continue;
    if (day === 1) runs.push([cell]);
    else if (runs.at(-1)?.length === day - 1) runs.at(-1)?.push(cell);
  }
  return runs.filter((run) => run.length >= 28 && isInSight(run[0] as Element));
}

function sheets(names: string[][]): Sheet[] {
  const runs = runsOfDays();
  return runs.flatMap((days) => {
    for (const root of [...outwards(days[0] ?? null)]
      .filter((at) => holds(at, days.at(-1) ?? null))
      .slice(0, 6)) {
      const text = ` ${fold(visibleText(root, true).replace(/(\p{L})(\d{4})/gu, "$1 $2"))} ${findIn<HTMLInputElement>(
        root,
        "select, input",
      )
        .filter(isShown)
        .map((one) =>
          fold(one instanceof HTMLSelectElement ? (one.selectedOptions[0]?.text ?? "") : one.value),
        )
        .join(" ")} `;
      const year = text.match(/(?<!\d)(1[89]|2[01])\d\d(?!\d)/)?.[0];
      const places = names.map((ways) =>
        Math.min(
          ...ways.map((name) =>
            text.includes(` ${name} `) ? text.indexOf(` ${name} `) : Infinity,
          ),
        ),
      );
      if (!year || Math.min(...places) === Infinity) continue;
      // One heading may stand over several months.
      const rank = runs.filter((run) => holds(root, run[0] ?? null)).indexOf(days);
      return [
        { root, days, month: Number(year) * 12 + places.indexOf(Math.min(...places)) + rank },
      ];
    }
    return [];
  });
}

function turner(sheet: Sheet, way: RegExp, byYear: boolean): Element | undefined {
  for (const root of [...outwards(sheet.root)].slice(0, 4)) {
    const found = findIn(root, "button, a, span, th, div, [role=button]").filter((one) => {
      const text = one.textContent.trim();
      const clues = [one.ariaLabel, one.getAttribute("title"), one.getAttribute("class"), text].map(
        (clue) => clue ?? "",
      );
      const isForYears = /year|super|double/i.test(clues.join());
      return (
        text.length < 20 &&
        !/^\d+$/.test(text) &&
        isForYears === byYear &&
        clues.some((clue) => way.test(clue)) &&
        isInSight(one)
      );
    });
    const innermost = found.find(
      (one) => !found.some((other) => other !== one && holds(one, other)),
    );
    if (innermost || byYear) return innermost;
  }
  return undefined;
}

/** A year that can be typed or chosen saves turning the months one by one. */
function jumpToYear({ root, month }: Sheet, year: number): boolean {
  const shown = `${Math.floor(month / 12)}`;
  const box = findIn<HTMLInputElement | HTMLSelectElement>(root, "select, input").find(
    (one) => one.value === shown && isShown(one),
  );
  if (box instanceof HTMLInputElement) {
    focus(box);
    box.select();
    insert(box, `${year}`);
    announce(box, "change");
  } else if (box && Array.from(box.options).some(({ value }) => value === `${year}`)) {
    box.value = `${year}`;
    announce(box, "input", "change");
  } else return false;
  return true;
}

/** Nothing, if the field has no calendar. */
export async function pickInCalendar(filling: Filling, date: string): Promise<Filled | undefined> {
  const { element } = filling;
  const [year = 0, month = 0, day = 0] = date.split("-").map(Number);
  const wanted = year * 12 + month - 1;
  const names = monthNames();
  const read = () => (element as HTMLInputElement).value || visibleText(element);
  const before = read();
  const others = new Set(sheets(names).map(({ root }) => root));
  const own = () => {
    const all = sheets(names);
    const fresh = all.filter(({ root }) => !others.has(root));
    return fresh.length ? fresh : all;
  };

  const mustOpen = !element.matches(":read-write");
  tap(faceOf(element) ?? element);
  await nextTask();
  if (
    !(await until(
      () => sheets(names).some(({ root }) => !others.has(root)),
      mustOpen && !others.size ? OPENING_MS : GLANCE_MS,
    ))
  ) {
    const opener = wrappersOf(element)
      .slice(0, 2)
      .flatMap((box) => findIn(box, "button[type=button], [role=button]"))
      .find((one) => /calendar|date/i.test(`${one.ariaLabel} ${one.className}`));
    if (opener) tap(opener);
    if (!(await until(() => own().length, opener ? OPENING_MS : 0)) || (!mustOpen && !opener))
      return undefined;
  }

  let shown = own();
  let mayJump = true;
  for (let turns = 0; !shown.some((sheet) => sheet.month === wanted); turns++) {
    const [sheet] = shown;
    if (!sheet) throw refusal(filling, "closed its calendar");
    const distance = wanted - sheet.month;
    const hasJumped = mayJump && Math.abs(distance) >= 12 && jumpToYear(sheet, year);
    const way = distance < 0 ? WAYS.back : WAYS.on;
    const button =
      (Math.abs(distance) >= 12 && turner(sheet, way, true)) || turner(sheet, way, false);
    if (!hasJumped && button) tap(button);
    mayJump = false;
    await nextTask();
    const hasTurned = await until(
      () => (own()[0]?.month ?? sheet.month) !== sheet.month,
      TURNING_MS,
    );
    if ((!hasTurned && !hasJumped) || turns > MOST_TURNS)
      throw refusal(filling, `has a calendar that does not reach ${inWords(filling.entry)}`);
    shown = own();
  }

  const cell = shown.find((sheet) => sheet.month === wanted)?.days[day - 1];
  const isBarred =
    cell &&
    [...outwards(cell)]
      .slice(0, 2)
      .some((at) => /disabled|unselectable|unavailable/i.test(at.className));
  if (!cell || isBarred || isDisabled(cell) || closest(cell, "[disabled]"))
    throw refusal(filling, `does not offer ${inWords(filling.entry)}`);
  tap(cell);
  const stillHolds = () => {
    const numbers = read().match(/\d+/g)?.map(Number) ?? [];
    const hasMonth =
      numbers.includes(month) || names[month - 1]?.some((name) => fold(read()).includes(name));
    return (
      numbers.includes(day) &&
      !!hasMonth &&
      (numbers.includes(year) || numbers.includes(year % 100) || numbers.length === 1)
    );
  };
  await nextTask();
  if (!(await until(stillHolds, TURNING_MS)))
    throw refusal(
      filling,
      `did not keep ${inWords(filling.entry)}${read() === before ? "" : `; it shows “${read()}”`}`,
    );
  if (filling.entry.time && !read().includes(filling.entry.time.slice(2)))
    throw refusal(filling, `took the date but not the time; it shows “${read()}”`);
  return { shown: read(), stillHolds };
}
