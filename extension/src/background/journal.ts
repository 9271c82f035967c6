// At most once: a step that changes something is noted on disk before it is done.
import { hasCode, StepError, type Yield } from "../common/protocol";
import type { Job } from "./job";

const STORE = "steps";

/** A run's latest such step. It has `facts` once it is known to have succeeded. */
interface Note {
  runId: string;
  step: number;
  tabId: number;
  facts?: Yield;
  /** The note that it replaced, which stands again if this step turns out not to be done. */
  earlier?: Note;
}

const notes = new Map<string, Note>();
const database = open();

function answered<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function open(): Promise<IDBDatabase> {
  const opening = indexedDB.open("journal");
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "runId" });
  const opened = await answered(opening);
  for (const note of await answered<Note[]>(opened.transaction(STORE).objectStore(STORE).getAll()))
    notes.set(note.runId, note);
  return opened;
}

async function store(runId: string, note: Note | undefined): Promise<void> {
  const transaction = (await database).transaction(STORE, "readwrite");
  if (note) {
    notes.set(runId, note);
    transaction.objectStore(STORE).put(note);
  } else {
    notes.delete(runId);
    transaction.objectStore(STORE).delete(runId);
  }
  transaction.commit();
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

/** What came of this step, if it has been done. Throws if it, or a later one, may have been. */
export async function recalled(job: Job): Promise<Yield | undefined> {
  await database;
  const note = notes.get(job.runId);
  if (!note || note.step < job.step) return undefined;
  if (!note.facts)
    throw new StepError(
      "unknown_outcome",
      "The extension was interrupted while it was acting on the page.",
    );
  job.tabId = note.tabId;
  return note.step === job.step
    ? note.facts
    : { kind: "acted", summary: "Done before the interruption" };
}

/** A gesture that fails with a reason of its own has done nothing, and may be tried again. */
export async function once<Result>(job: Job, gesture: () => Promise<Result>): Promise<Result> {
  const { runId, step, tabId } = job;
  const latest = notes.get(runId);
  await store(runId, { runId, step, tabId, earlier: latest && { ...latest, earlier: undefined } });
  job.signal.throwIfAborted();
  try {
    return await gesture();
  } catch (error) {
    if (!hasCode(error, "page_changed")) {
      if (error instanceof StepError) await undo(job);
      throw error;
    }
    throw new StepError("unknown_outcome", "The page was replaced just as TaskPilot acted on it.");
  }
}

export function undo({ runId }: Job): Promise<void> {
  return store(runId, notes.get(runId)?.earlier);
}

export function hasBegun({ runId, step }: Job): boolean {
  return notes.get(runId)?.step === step;
}

export function noteOutcome({ runId, step, tabId }: Job, facts: Yield): void {
  const note = notes.get(runId);
  if (note?.step === step && !note.facts) store(runId, { runId, step, tabId, facts });
}

export async function forgetRun(runId: string): Promise<void> {
  await database;
  if (notes.has(runId)) await store(runId, undefined);
}

export async function keepOnly(runIds: string[]): Promise<void> {
  await database;
  for (const runId of notes.keys()) if (!runIds.includes(runId)) forgetRun(runId);
}
