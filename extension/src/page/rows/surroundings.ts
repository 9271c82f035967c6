// What lies around a list, or on the whole page, that may show how it goes on.
import type { Surroundings } from "../../common/contracts";
import { holds, isShown, outwards } from "../dom";
import { groupsIn, type Region, spacedText } from "./controls";
import { GRID } from "./grids";
import type { List } from "./list";

const CAPTION_LEVELS = 4;

export function readControls(): Surroundings {
  const page = {
    element: document.documentElement,
    distance: 0,
    isBefore: false,
    isBeyondAnother: false,
  };
  return { url: location.href, groups: groupsIn([page]) };
}

export function surveyList(list: List): Surroundings {
  const [first, last] = list.ends();
  const regions = [...beside(last, list, false), ...beside(first, list, true)];
  regions.sort((one, other) => one.distance - other.distance);
  const near = regions.filter((one) => one.distance <= CAPTION_LEVELS && !one.isBeyondAnother);
  return {
    url: location.href,
    groups: groupsIn(regions, list.root),
    captions: near.map(({ element }) => spacedText(element)).filter((text) => /\d/.test(text)),
    is_windowed: list.isWindowed(),
    may_grow: list.isWatched() || list.runsOutOfView(),
    has_rows_below: list.hasRowsBelow(),
  };
}

/** All that stands on one side of a row. Another table may have its own pager, inside or below. */
function beside(row: Element, { root }: List, isBefore: boolean): Region[] {
  const step = isBefore ? "previousElementSibling" : "nextElementSibling";
  const isAnother = (element: Element) =>
    [element, ...element.querySelectorAll(`table, ${GRID}`)].some(
      (one) => one.matches(`table:has(th):has(td), ${GRID}`) && isShown(one),
    );
  const regions: Region[] = [];
  let [distance, isBeyondAnother] = [0, false];
  for (const at of outwards(row)) {
    const isOutside = holds(at, root);
    if (isOutside) distance++;
    const level: Region[] = [];
    for (let element = at[step]; element; element = element[step]) {
      if (isOutside && isAnother(element)) {
        if (isBefore) return regions;
        isBeyondAnother = true;
      } else if (!element.matches("[role=row], script, style")) {
        level.push({ element, distance, isBefore, isBeyondAnother });
      }
    }
    for (const region of level) regions.push(region);
  }
  return regions;
}
