// Shows a long page one screen at a time, for a picture of the whole of it.
import type { PageApi } from "../common/page-api";
import { StepError } from "../common/protocol";
import { quiet } from "./changes";
import { findAll } from "./dom";
import { mainScroller } from "./scroll";

let before: { top: number; hidden: Animation[] } | undefined;

/** Null puts the page back as it was. */
export const showSlice: PageApi["showSlice"] = async (top) => {
  const page = document.scrollingElement ?? document.documentElement;
  if (top === 0 && mainScroller() !== page) {
    throw new StepError(
      "unavailable",
      "This page scrolls inside a panel, so only what is in view can be captured.",
    );
  }
  before ??= { top: page.scrollTop, hidden: [] };
  page.scrollTo({ top: top ?? before.top, behavior: "instant" });
  if (top === null) {
    for (const animation of before.hidden) animation.cancel();
    before = undefined;
  } else {
    if (top > 0 && !before.hidden.length) before.hidden = findAll("*").flatMap(outOfTheWay);
    await quiet();
  }
  return {
    top: page.scrollTop,
    height: page.scrollHeight,
    viewport: page.clientHeight,
    scale: devicePixelRatio,
  };
};

/**
 * What stays in the window would be in every slice. An animation leaves the page's markup alone.
 */
function outOfTheWay(element: Element): Animation[] {
  const { position } = getComputedStyle(element);
  const change = { fixed: { opacity: 0 }, sticky: { top: "auto", bottom: "auto" } }[position];
  return change ? [element.animate([change, change], { fill: "forwards" })] : [];
}
