// Targets for the elements that the server knows by number.
import type { PinElements, Pinned } from "../common/contracts";
import { hasCode } from "../common/protocol";
import type { Job } from "./job";
import { callFrame } from "./page";

export async function pinElements({ elements, sentence }: PinElements, job: Job): Promise<Pinned> {
  const targets: Pinned["targets"] = elements.map(() => null);
  const frameIds = new Set(elements.map(([frameId]) => frameId));
  await Promise.all(
    Array.from(frameIds, async (frameId) => {
      const refs = elements.map(([frame, ref]) => (frame === frameId ? ref : null));
      const pinned = await callFrame(job.tabId, frameId, "pinRefs", refs, sentence).catch(
        (error) => (hasCode(error, "page_changed") ? [] : Promise.reject(error)),
      );
      for (const [at, target] of pinned.entries()) targets[at] ??= target;
    }),
  );
  return { kind: "pinned", targets };
}
