// Waiting for something to show or to go.
import type { Acted, AwaitTarget } from "../common/contracts";
import type { Query } from "../common/page-api";
import { isPinned } from "../common/pinned";
import { hasCode, StepError } from "../common/protocol";
import type { Job } from "./job";
import { pageStirs, placesIn, surveyFrames, withNewName } from "./locating";
import { arrival } from "./navigation";
import { after } from "./waiting";
import { wanted } from "./wanted";

export async function awaitTarget(
  { target, gone, seconds }: AwaitTarget,
  job: Job,
): Promise<Acted> {
  if (!target) {
    await (seconds ? after(seconds * 1000) : arrival(job));
    return { kind: "acted", summary: seconds ? "Waited" : "It has loaded" };
  }
  const query: Query = { target, purpose: "see" };
  const least = isPinned(target) ? 1 : Math.max(target.position ?? 1, 1);
  const giveUpAt = Date.now() + seconds * 1000;
  for (;;) {
    try {
      const place = placesIn(await surveyFrames(query, job))[least - 1];
      if (gone && !place) return { kind: "acted", summary: "It has gone" };
      if (!gone && place && !place.frame.isDoubtful)
        return withNewName({ kind: "acted", summary: "It is there" }, place.frame);
    } catch (error) {
      if (!hasCode(error, "page_changed")) throw error;
    }
    if (Date.now() > giveUpAt) {
      const message = `After ${seconds} seconds, ${wanted(query)} has not ${gone ? "gone" : "appeared"}.`;
      throw new StepError(gone ? "timeout" : "not_found", message);
    }
    await pageStirs(job, 0);
  }
}
