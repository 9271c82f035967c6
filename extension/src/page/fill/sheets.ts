// A date picker's calendar, known by what it shows: a month's name over that month's days.
import { fold } from "../../common/likeness";
import { announce, focus, insert } from "../act/input";
import { findAll, findIn, holds, isInSight, isShown, outwards } from "../dom";
import { visibleText } from "../text";

export const WAYS = {
  back: /prev|back|earlier|zurück|précédent|anterior|^[‹<←«]$/i,
  on: /next|forward|later|weiter|nächst|suivant|siguiente|^[›>→»]$/i,
};

export interface Sheet {
  root: Element;
  days: Element[];
  /** Months since the year 0. */
  month: number;
}

export function monthNames(): string[][] {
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

export function sheets(names: string[][]): Sheet[] {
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

export function turner(sheet: Sheet, way: RegExp, byYear: boolean): Element | undefined {
  for (const root of [...outwards(sheet.root)].slice(0, 4)) {
    const found = findIn(root, "button, a, span, th, div, [role=button]").filter((one) => {
      const text = one.textContent.trim();
      const marks = Array.from(one.attributes).filter(({ name }) => name !== "style");
      const clues = [...marks.map(({ value }) => value), text];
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
export function jumpToYear({ root, month }: Sheet, year: number): boolean {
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
