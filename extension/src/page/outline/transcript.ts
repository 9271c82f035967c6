// What a walk has seen so far, as one flat list, so that the latest of it can be joined or taken back.
import type { Area, SeenLine, Usable } from "../../common/contracts";

const GAPS = /[ \n\r\f\u00a0]{2,}|[\n\r\f\u00a0]/g;

/** Where a line starts. */
export class Start {
  constructor(
    public area: number,
    public level: number,
    public isInView: boolean,
  ) {}
}

export type Piece = string | Usable | Start;

export class Transcript {
  readonly pieces: Piece[] = [];
  readonly areas: Area[] = [{ kind: "page", outer: 0, name: "" }];
  area = 0;
  level = 0;
  isLineOpen = false;
  characters = 0;
  hasModal = false;

  add(piece: string | Usable, isInView: boolean): void {
    if (!this.isLineOpen) this.pieces.push(new Start(this.area, this.level, isInView));
    this.isLineOpen = true;
    this.pieces.push(piece);
    this.characters += typeof piece === "string" ? piece.length : piece[2].length;
  }

  addText(text: string, isInView: boolean, keepsLines: boolean): void {
    // Tabs are kept for parting cells.
    const untabbed = text.includes("\t") ? text.replaceAll("\t", " ") : text;
    if (!keepsLines) this.add(untabbed, isInView);
    else {
      for (const [at, line] of untabbed.split("\n").entries()) {
        if (at) this.isLineOpen = false;
        if (line.trim()) this.add(line, isInView);
      }
    }
  }

  get isMidWord(): boolean {
    const last = this.pieces[this.pieces.length - 1];
    return this.isLineOpen && typeof last === "string" && !last.endsWith(" ");
  }

  space(): void {
    if (this.isLineOpen) this.pieces.push(" ");
  }

  addArea(kind: Area["kind"], name = ""): number {
    this.hasModal ||= kind === "modal";
    return this.areas.push({ kind, outer: this.area, name }) - 1;
  }

  get isInModal(): boolean {
    for (let at = this.area; at && this.hasModal; at = this.areas[at]?.outer ?? 0) {
      if (/modal|raised/.test(this.areas[at]?.kind ?? "")) return true;
    }
    return false;
  }

  /** Moves the lines from here on into an area of their own. */
  markAsNews(from: number): void {
    const area = this.addArea("alert");
    for (const piece of this.pieces.slice(from)) {
      if (piece instanceof Start && piece.area === this.area) piece.area = area;
    }
  }

  /** As Markdown does, since a struck-out price is not the price. */
  strikeOut(from: number): void {
    for (let at = from; at < this.pieces.length; at++) {
      const piece = this.pieces[at];
      if (typeof piece === "string") this.pieces[at] = piece.replace(/\S(.*\S)?/s, "~~$&~~");
    }
  }

  hasTextFrom(from: number): boolean {
    return this.pieces.slice(from).some((piece) => typeof piece === "string" && piece.trim());
  }

  textFrom(from: number): string {
    let text = "";
    for (let at = from; at < this.pieces.length; at++) {
      const piece = this.pieces[at];
      if (typeof piece === "string") text += piece === "\t" ? " " : piece;
      else if (piece instanceof Start) text += " ";
      else if (piece?.[1] === "link") text += piece[2];
    }
    return text;
  }

  /** Makes one line of all from here on. */
  join(from: number, separator: string): void {
    let first: Start | undefined;
    for (let at = from; at < this.pieces.length; at++) {
      const piece = this.pieces[at];
      if (!(piece instanceof Start)) continue;
      if (first) {
        this.pieces[at] = separator;
        first.level = 0;
      } else first = piece;
    }
  }

  lines(): SeenLine[] {
    const lines: SeenLine[] = [];
    let parts: SeenLine[3] = [];
    let text = "";
    const endText = (isLast: boolean) => {
      text = text.replace(GAPS, " ");
      if (!parts.length && text[0] === " ") text = text.slice(1);
      if (isLast && text.endsWith(" ")) text = text.slice(0, -1);
      if (text) parts.push(text);
      text = "";
    };
    for (const piece of this.pieces) {
      if (typeof piece === "string") text += piece;
      else if (piece instanceof Start) {
        endText(true);
        parts = [];
        lines.push([piece.area, piece.level, piece.isInView, parts]);
      } else {
        endText(false);
        parts.push(piece);
      }
    }
    endText(true);
    return lines;
  }
}
