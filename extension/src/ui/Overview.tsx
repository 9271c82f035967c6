// What the popup offers before a run is chosen.
import { useEffect, useState } from "preact/hooks";
import type { Api } from "../common/api";
import type { RunSummary } from "../common/contracts";
import { ago, site } from "./format";
import { Icon } from "./Icon";
import { STATUS_WORDS } from "./RunView";
import { surveyTab } from "./survey";

const RUNS_SHOWN = 5;

interface SuggestionsProps {
  api: Api;
  tab: chrome.tabs.Tab | undefined;
  onPick: (command: string) => void;
}

export function Suggestions({ api, tab, onPick }: SuggestionsProps) {
  const [commands, setCommands] = useState<string[]>();
  useEffect(() => {
    if (!tab) return;
    surveyTab(tab)
      .then((survey) => (survey ? api.suggestions(survey) : []))
      // Without suggestions the popup still works, and a run will say if the server is gone.
      .then(setCommands, () => undefined);
  }, [api, tab]);

  if (!commands) return null;
  if (!commands.length) {
    return (
      <p class="hint">
        TaskPilot may not use this kind of page. Open a web page, or say “go to example.com”.
      </p>
    );
  }
  return (
    <section aria-labelledby="suggested">
      <h2 id="suggested">For this page</h2>
      <div class="chips">
        {commands.map((command) => (
          <button key={command} type="button" onClick={() => onPick(command)}>
            {command}
          </button>
        ))}
      </div>
    </section>
  );
}

export function RowsHint({ onPick }: Pick<SuggestionsProps, "onPick">) {
  const usual = "fill the form and submit";
  return (
    <section aria-labelledby="each">
      <h2 id="each">For each row</h2>
      <div class="chips">
        <button type="button" onClick={() => onPick(usual)}>
          {usual}
        </button>
      </div>
      <p class="quiet advice">
        Or name columns, as in “type {"{Email}"} into Email and click Invite”. You see the rows
        before any is sent.
      </p>
    </section>
  );
}

interface RecentProps {
  runs: RunSummary[];
  onPick: (run: RunSummary) => void;
}

export function RecentRuns({ runs, onPick }: RecentProps) {
  if (!runs.length) return null;
  return (
    <section aria-labelledby="recent">
      <h2 id="recent">Recent</h2>
      <ul class="recent">
        {runs.slice(0, RUNS_SHOWN).map((run) => (
          <li key={run.id}>
            <button type="button" onClick={() => onPick(run)}>
              <Icon name={run.status} label={STATUS_WORDS[run.status]} />
              <span class="said">{run.command || "A plan from a program"}</span>
              {run.series_id && <span class="quiet">each row</span>}
              <span class="quiet where">{site(run.url)}</span>
              <span class="quiet">{ago(run.created_at)}</span>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
