// Keeps a row or a card on one line, so that its buttons can be told from those of the next.
import { iconMeanings } from "../icons";
import { own } from "../own";
import { unseenName } from "./controls";
import type { Look } from "./looks";
import { Start, type Transcript } from "./transcript";

const LONGEST_ROW = 1_500;
const LONGEST_CARD = 500;
const LONGEST_STRIP = 160;
const MOST_PIECES = 400;
const CELL_ROLES = /^((grid)?cell|(column|row)header)$/;
const CLICKED = /^(link|button|clickable|menuitem)$/;

export class Rows {
  /** Where the latest row or card starts. What holds one is a list or a layout, and no row. */
  private latest = -1;

  constructor(private readonly seen: Transcript) {}

  /** Called at the end of each block, whose pieces start at `from`. */
  close(element: Element, look: Look, from: number, size: number): void {
    const { tag, role } = look;
    const { seen } = this;
    const count = seen.pieces.length - from;
    if (count > MOST_PIECES || size > LONGEST_ROW) return;
    if (tag === "td" || tag === "th" || (role && CELL_ROLES.test(role))) {
      // An empty cell keeps the others under their headings.
      if (!count)
        seen.add(element.firstElementChild ? unseenName(iconMeanings(element)) : "", false);
      else if (count > 2 && !this.holdsRows(element, from)) seen.join(from, " ");
    } else if (tag === "tr" || role === "row") {
      if (this.holdsRows(element, from)) return;
      const lines = seen.pieces.slice(from).filter((piece) => piece instanceof Start);
      if (lines[0]) lines[0].isInView = lines.some((line) => line.isInView);
      seen.join(from, "\t");
      this.latest = from;
    } else if (count > 3 && size <= LONGEST_CARD && this.latest < from) {
      this.closeCard(element, look, from, size);
    }
  }

  private holdsRows(element: Element, from: number): boolean {
    return this.latest >= from && !!element.querySelector("tr, [role=row]");
  }

  private closeCard(element: Element, look: Look, from: number, size: number): void {
    const { pieces, areas } = this.seen;
    let [lines, clicked, fields, words, headings] = [0, 0, 0, 0, 0];
    for (let at = from; at < pieces.length; at++) {
      const piece = pieces[at];
      if (piece instanceof Start) {
        if (
          /dialog|modal|raised|alert|popup|frame/.test(areas[piece.area]?.kind ?? "") &&
          piece.area !== this.seen.area
        )
          return;
        lines++;
        headings += Number(piece.level > 0);
      } else if (typeof piece === "string") words += Number(piece !== " ");
      else if (CLICKED.test(piece?.[1] ?? "")) clicked++;
      else fields++;
    }
    if (lines < 2) return;
    const isCard = clicked > 0 && clicked <= 8 && fields <= 2 && headings <= 2;
    if (isCard && (words || clicked <= 3) && (look.tag === "li" || isRepeated(element, look.tag))) {
      this.seen.join(from, "\t");
      if (words || clicked > 1) this.latest = from;
    } else if (words && size <= LONGEST_STRIP && !fields && !headings && look.isStrip) {
      // The items of a flexible row are blocks to CSS, but a reader sees them on one line.
      this.seen.join(from, "\t");
    }
  }
}

function isRepeated(element: Element, tag: string): boolean {
  const first = (one: Element) => own(one).getAttribute("class")?.split(" ", 1)[0];
  return [own(element).previousElementSibling, own(element).nextElementSibling].some(
    (other) =>
      other &&
      own(other).localName === tag &&
      first(other) === first(element) &&
      own(other).firstElementChild?.localName === own(element).firstElementChild?.localName,
  );
}
