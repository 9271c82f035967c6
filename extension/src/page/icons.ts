// What a cell means when it shows no text, only icons.
import { isShown } from "./dom";
import { isOnlySpoken, oneLine } from "./text";

const VERDICT = /^(yes|no|true|false|(un)?checked|tick|cross|(not )?(included|supported)|[✓✔✗✘])$/i;
const TICK = /(^|[ _-])(check|checkmark|tick|ok)($|[ _-])/;
const CROSS = /(^|[ _-])(times|xmark|cross|close|x)($|[ _-])/;

export function iconMeanings(cell: Element): string {
  // Links and buttons in a cell are things to do, not data.
  const icons = Array.from(cell.querySelectorAll("img, svg, i, span")).filter(
    (icon) => isShown(icon) && !icon.closest("a, button"),
  );
  const named = icons.map(nameOf).filter(Boolean);
  return [...new Set(named.length ? named : icons.map(markOf).filter(Boolean))].join(", ");
}

function nameOf(icon: Element): string {
  const holdsName = icon.localName === "svg" || isOnlySpoken(getComputedStyle(icon));
  const drawn = ["::before", "::after"]
    .map((part) => /^"([^\ue000-\uf8ff]+)"$/.exec(getComputedStyle(icon, part).content)?.[1] ?? "")
    .join("");
  return oneLine(
    icon.ariaLabel ?? ((holdsName && icon.textContent) || drawn || verdictInAlt(icon)),
  );
}

/** A picture's description is not the cell's value, unless the picture is a yes or a no. */
function verdictInAlt(icon: Element): string {
  const alt = icon.getAttribute("alt") ?? "";
  return VERDICT.test(alt.trim()) ? alt : "";
}

function markOf(icon: Element): string {
  const classes = icon.getAttribute("class") ?? "";
  return TICK.test(classes) ? "✓" : CROSS.test(classes) ? "✗" : "";
}
