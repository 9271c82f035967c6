// Several plain text boxes in one turn of the page, so that it is not drawn again for each.
import type { Acted, Entry } from "../../common/contracts";
import { SAME } from "../../common/likeness";
import type { Query } from "../../common/page-api";
import { NO_CONSENT } from "../act/consent";
import { matchAt, survey } from "../act/survey";
import { nextTask } from "../changes";
import { DROPDOWN, SUGGESTS, TEXT_BOX } from "../resolve/kinds";
import { fill } from ".";
import { stillHolds } from "./filled";

const PLAIN = `:is(${TEXT_BOX}):read-write:not(${DROPDOWN}, ${SUGGESTS})`;

/** Whatever goes wrong here is met again, and reported, when the field's own turn comes. */
export async function fillPlain(entries: [Query, Entry][]): Promise<Acted[]> {
  const done: [Element, Acted][] = [];
  for (const [query, entry] of entries) {
    const found = await survey(query, null);
    if (found?.count !== 1 || found.score < SAME || found.frames.length || query.target.position)
      break;
    const { element } = matchAt(0);
    const consent = { ...NO_CONSENT, isOwnSentence: !query.target.marks };
    const acted =
      element.matches(PLAIN) && (await fill(0, entry, false, consent, true).catch(() => null));
    if (!acted) break;
    done.push([element, acted]);
  }
  await nextTask();
  const lost = done.findIndex(([element]) => !stillHolds(element));
  return done.slice(0, lost < 0 ? undefined : lost).map(([, acted]) => acted);
}
