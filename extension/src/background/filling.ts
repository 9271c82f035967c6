// Setting fields, one by description or many from a profile.
import type {
  Acted,
  Entry,
  FieldsRead,
  FieldsSet,
  ProfileRead,
  ReadFields,
  ReadProfile,
  SetField,
  SetFields,
} from "../common/contracts";
import { best, likenessTo, SAME } from "../common/likeness";
import type { Purpose, Query } from "../common/page-api";
import { hasCode, type Operation, StepError } from "../common/protocol";
import { loadVault } from "../common/vault";
import { listed, quoted } from "../common/wording";
import { consentFor } from "./consent";
import { Exchange } from "./exchange";
import { clickPlainly } from "./gestures";
import type { Job } from "./job";
import { noteAction, persist, withNewName, withTarget } from "./locating";
import { arrival } from "./navigation";
import { callFrame } from "./page";
import { keepPrivate } from "./privacy";
import { signalOf } from "./runs";
import { trafficOf } from "./traffic";
import { wanted } from "./wanted";

const SAVING_MS = 3_000;

function purposeOf({ target, entry, picks }: SetField): Purpose {
  if (!target) return "cursor";
  if (target.role === "option") return "option";
  return entry.is_state && !picks ? "switch" : "field";
}

/**
 * Text boxes that were filled in one call with an earlier field, as a call takes longer than a
 * field.
 */
export const filledAhead = new WeakMap<Operation, Acted>();

function queryOf(operation: SetField): Query {
  return { target: operation.target ?? {}, purpose: purposeOf(operation) };
}

export async function setField(operation: SetField, job: Job): Promise<Acted> {
  const early = filledAhead.get(operation);
  if (early) {
    if (early.is_private) await keepPrivate(job.runId, operation.entry.text);
    await settle(job, 0, early.is_private);
    return early;
  }
  const query = queryOf(operation);
  const consent = await consentFor(job, operation.target);
  const [acted, frame] = await withTarget(query, job, async ({ frame, index }) => {
    const entry = await withSecret(operation.entry, frame.origin, job);
    job.fills ??= new Exchange(
      trafficOf(job).record(job.segmentEnded),
      frame.frameId,
      frame.origin,
    );
    const filling = callFrame(
      job.tabId,
      frame.frameId,
      "fill",
      index,
      entry,
      operation.picks,
      consent,
    );
    if (entry.is_private) await keepPrivate(job.runId, entry.text);
    return [await filling.catch(movedOn), frame] as const;
  });
  if (!acted) return clickPlainly(query.target, "option", job);
  noteAction(job);
  if (acted.is_private) await keepPrivate(job.runId, operation.entry.text);
  await settle(job, frame.frameId, acted.is_private);
  if (frame.frameId === 0 && !trafficOf(job).isBusy) await fillAhead(job);
  return withNewName(acted, frame);
}

async function fillAhead({ tabId, following }: Job): Promise<void> {
  const end = following.findIndex(
    (next) => next.op !== "set_field" || next.entry.secret || next.picks,
  );
  const fields = following.slice(0, end < 0 ? undefined : end) as SetField[];
  if (fields.length < 2) return;
  const entries = fields.map((field): [Query, Entry] => [queryOf(field), field.entry]);
  const done = await callFrame(tabId, 0, "fillPlain", entries).catch(() => []);
  for (const [at, acted] of done.entries()) filledAhead.set(fields[at] as SetField, acted);
}

/** Choosing from a list can itself lead to another page. */
function movedOn(error: unknown): Acted {
  if (!hasCode(error, "page_changed")) throw error;
  throw new StepError("unknown_outcome", "The page was replaced while the field was being set.");
}

/**
 * After a run of fields, waits for what they set off: a check, a save, a filter or another page.
 */
async function settle(job: Job, frameId: number, is_private = false): Promise<void> {
  const traffic = trafficOf(job);
  const { following, fills } = job;
  const isLastField = following[0]?.op !== "set_field";
  const confirm = () => callFrame(job.tabId, frameId, "confirmFilled", !following.length);
  try {
    if (isLastField) await confirm();
    if (traffic.isLeaving) {
      await traffic.quiet(SAVING_MS * 5);
      await arrival(job);
    } else if (isLastField && fills?.requests.length) {
      if (fills.requests.some(({ isOver }) => !isOver)) await traffic.quiet(SAVING_MS);
      await callFrame(job.tabId, frameId, "effects", true);
      await confirm();
      const status = fills.failedWrite(false)?.status;
      if (status)
        throw new StepError("rejected", `The site answered the change with HTTP ${status}.`);
    }
  } catch (error) {
    if (hasCode(error, "page_changed")) return;
    throw error instanceof StepError
      ? new StepError(error.code, error.message, { ...error.details, is_private })
      : error;
  } finally {
    if (isLastField) job.fills = undefined;
  }
}

async function withSecret(entry: Entry, origin: string, { mandate }: Job): Promise<Entry> {
  if (!entry.secret) return entry;
  const likeness = likenessTo(entry.secret);
  const named = [...mandate.secrets, ...(await loadVault()).secrets].filter(
    ({ name }) => likeness(name) >= SAME,
  );
  const secret = named.find((one) => one.origin === origin);
  if (secret) return { text: secret.value, secret: entry.secret, is_private: true };
  if (named.length) {
    const bound = listed(named.map((one) => one.origin));
    throw new StepError(
      "wrong_origin",
      `The secret ${entry.secret} is for ${bound}, so it was not typed on ${origin}.`,
    );
  }
  throw new StepError(
    "unavailable",
    `There is no secret named ${entry.secret}; save one in the extension's settings, or pass --secret.`,
  );
}

export function readFields({ within }: ReadFields, job: Job): Promise<FieldsRead> {
  const query: Query = { target: { within }, purpose: "form" };
  return persist(query, job, async (sightings) => {
    const withFields = sightings.filter(({ count }) => count);
    if (!withFields.length)
      throw new StepError("not_found", `There is no ${wanted(query)} on this page.`);
    const frames = await Promise.all(
      withFields.map(async ({ frameId, origin, isNamed }) => ({
        ...(await callFrame(job.tabId, frameId, "readFields")),
        frame_id: frameId,
        is_withheld: origin !== sightings[0]?.origin && !(isNamed && !!within?.name),
      })),
    );
    signalOf(job.runId).addEventListener("abort", () => offered.delete(job.runId));
    offered.set(
      job.runId,
      frames.filter((frame) => !frame.is_withheld).map((frame) => frame.frame_id),
    );
    return { kind: "fields_read", frames };
  });
}

/** By run, the frames that may be given a profile's values. */
const offered = new Map<string, number[]>();

export async function setFields({ frame_id, entries }: SetFields, job: Job): Promise<FieldsSet> {
  if (!offered.get(job.runId)?.includes(frame_id)) {
    throw new StepError("wrong_origin", "That form is from another site, and was not named.");
  }
  const passwords = await callFrame(job.tabId, frame_id, "passwordFields");
  for (const [ref, { text }] of entries)
    if (passwords.includes(ref)) await keepPrivate(job.runId, text);
  const faults = await callFrame(job.tabId, frame_id, "setFields", entries);
  noteAction(job);
  await trafficOf(job).quiet(SAVING_MS);
  return { kind: "fields_set", faults };
}

export async function readProfile({ name }: ReadProfile): Promise<ProfileRead> {
  const { profiles } = await loadVault();
  const likeness = likenessTo(name ?? "");
  const [profile] = name
    ? best(profiles, (one) => (likeness(one.name) >= SAME ? 1 : 0))[0]
    : profiles;
  if (profile) return { kind: "profile_read", details: profile.details };
  const others = profiles.length
    ? `; there is ${listed(profiles.map((one) => quoted(one.name)))}`
    : "; save one in the extension's settings, or pass --profile";
  throw new StepError(
    "unavailable",
    `There is no profile${name ? ` named ${quoted(name)}` : ""}${others}.`,
  );
}
