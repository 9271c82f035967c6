// After a run has failed between equal matches, the user points at one and the rest of it runs.
import { Api } from "../common/api";
import type { Query } from "../common/page-api";
import { loadPairing } from "../common/pairing";
import { leadingFrames, surveyFrames } from "./locating";
import { callFrame, tellFrame } from "./page";

const PURPOSES: Record<string, Query["purpose"]> = {
  upload_file: "file",
  download_file: "download",
  fill: "field",
};

export async function letUserPoint(runId: string): Promise<void> {
  const paired = await loadPairing();
  if (!paired) return;
  const api = new Api(paired);
  const { plan, current_step, tab_id: tabId } = await api.run(runId);
  const step = plan?.steps[current_step];
  if (!step || !("target" in step) || !step.target || tabId === null) return;
  const isState = step.action === "fill" && typeof step.value === "boolean";
  const purpose = isState ? "switch" : (PURPOSES[step.action] ?? "click");
  const suffixes = "suffixes" in step ? step.suffixes : [];
  const frames = leadingFrames(
    await surveyFrames({ target: step.target, purpose, suffixes }, { tabId }),
  );
  let first = 1;
  const choices = frames.map(({ frameId, count }) => {
    first += count;
    return callFrame(tabId, frameId, "point", first - count).catch(() => null);
  });
  const position = frames.length ? await Promise.race(choices) : null;
  for (const { frameId } of frames) tellFrame(tabId, frameId, "standDown");
  if (position) await api.choose(runId, position);
}
