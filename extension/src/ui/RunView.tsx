// One run: its steps as they happen, then what it needs or what came of it.

import type { Api } from "../common/api";
import type { Run, StepState } from "../common/contracts";
import { isUnfinished } from "../common/protocol";
import { ApprovalCard } from "./ApprovalCard";
import { count, duration } from "./format";
import { Icon, type IconName } from "./Icon";
import { Files, Result } from "./Result";

/** Does something that the user asked for, and shows the reason if it fails. */
export type Attempt = (action: () => Promise<unknown>) => Promise<unknown>;

export interface RunProps {
  api: Api;
  run: Run;
  attempt: Attempt;
  onNews: (run: Run) => void;
}

// A longer one goes on lines of its own, as it may say why a list ended.
const SHORT_SUMMARY = 44;

export const STATUS_WORDS = {
  running: "Running",
  awaiting_confirmation: "Waiting for you",
  succeeded: "Done",
  failed: "Failed",
  cancelled: "Stopped",
};

export function RunView({ onBack, ...props }: RunProps & { onBack: () => void }) {
  const { api, run, attempt } = props;

  return (
    <article class="run">
      <div class="title">
        <button type="button" class="ghost" aria-label="Back" onClick={onBack}>
          <Icon name="back" />
        </button>
        <div>
          <h2>{run.command || "A plan from a program"}</h2>
          <p role="status" class="quiet">
            <b class={run.status}>{STATUS_WORDS[run.status]}</b>
            {progressOf(run)}
          </p>
        </div>
        {run.status === "running" && (
          <button type="button" onClick={() => attempt(() => api.cancel(run.id))}>
            <Icon name="cancelled" /> Stop
          </button>
        )}
      </div>
      {run.steps.length > 0 && (
        <ol class="steps" aria-label="Steps">
          {run.steps.map((step, index) => (
            <Step key={`${index} ${step.action}`} step={step} state={stateOf(run, step, index)} />
          ))}
        </ol>
      )}
      {run.error && (
        <p class="error" role="alert">
          {run.error}
        </p>
      )}
      {run.memory_note && <p class="quiet">{run.memory_note}</p>}
      {canPoint(run) && (
        <div class="buttons">
          <button type="button" class="primary" onClick={() => attempt(() => point(run))}>
            Point at the right one
          </button>
        </div>
      )}
      {run.approval && <ApprovalCard key={run.approval.id} approval={run.approval} {...props} />}
      {!isUnfinished(run.status) && <Result key={run.id} {...props} />}
      {!isUnfinished(run.status) && <Files {...props} />}
    </article>
  );
}

function progressOf({ status, planned_by, steps, current_step, ...run }: Run): string {
  const money = run.cost ? ` ($${run.cost.toPrecision(2)})` : "";
  const spent = run.tokens ? count(run.tokens, "token") + money : "no tokens";
  if (status === "succeeded")
    return ` in ${duration(run.duration_ms)}${planned_by === "memory" ? " from memory" : ""}, with ${spent}`;
  if (status === "running" && planned_by === "model" && current_step === steps.length)
    return ": a model is planning";
  return run.tokens ? `, after ${spent}` : "";
}

function canPoint({ status, steps, plan, current_step }: Run): boolean {
  const step = plan?.steps[current_step];
  const isAmbiguous = steps[current_step]?.results.at(-1)?.failure === "ambiguous";
  return status === "failed" && isAmbiguous && !!step && "target" in step && !!step.target;
}

/** The popup would be closed by the click in any case, so the worker carries on from here. */
async function point({ id }: Run): Promise<void> {
  await chrome.runtime.sendMessage({ pointFor: id });
  window.close();
}

function stateOf(run: Run, step: StepState, index: number): IconName {
  const outcome = step.results.at(-1)?.outcome;
  if (outcome && outcome !== "retried") return outcome === "unknown" ? "failed" : outcome;
  return index === run.current_step && run.status === "running" ? "running" : "pending";
}

function Step({ step, state }: { step: StepState; state: IconName }) {
  const summary = step.progress ?? step.results.at(-1)?.summary ?? "";
  return (
    <li class={state}>
      <Icon name={state} label={state} />
      <span class="said" title={step.label}>
        {step.label}
      </span>
      {state !== "failed" && state !== "partial" && (
        <span class={summary.length > SHORT_SUMMARY ? "quiet summary long" : "quiet summary"}>
          {summary}
        </span>
      )}
    </li>
  );
}
