// The routines that suit the page, each with a small form for its values.
import { useEffect, useState } from "preact/hooks";
import type { Api } from "../common/api";
import type { Routine, RunRequest } from "../common/contracts";
import { webUrl } from "../common/urls";
import { capitalised } from "../common/wording";
import { count } from "./format";
import { Icon } from "./Icon";

const ROUTINES_SHOWN = 4;
const LONGEST_LINE = 24;

interface Props {
  api: Api;
  tab: chrome.tabs.Tab | undefined;
  /** The one that was saved just now, which may have begun on another site. */
  saved: Routine | undefined;
  onRun: (request: RunRequest) => void;
}

export function Routines({ api, tab, saved, onRun }: Props) {
  const [found, setFound] = useState<Routine[]>([]);
  const [showsAll, setShowsAll] = useState(false);
  const page = webUrl(tab?.url);
  const url = page && page.origin + page.pathname + page.hash.replace(/\?.*/, "");
  useEffect(() => {
    if (!url) return;
    api
      .json<Routine[]>("GET", `routines?${new URLSearchParams({ url })}`)
      // Without them the popup still works, and a run will say if the server is gone.
      .then(setFound, () => undefined);
  }, [api, url]);

  const routines = saved ? [saved, ...found.filter(({ id }) => id !== saved.id)] : found;
  const hidden = showsAll ? 0 : Math.max(routines.length - ROUTINES_SHOWN, 0);
  if (!routines.length) return null;
  return (
    <section aria-labelledby="routines" class="routines">
      <h2 id="routines">Routines</h2>
      {routines.slice(0, routines.length - hidden).map((routine) => (
        <Entry key={routine.id} routine={routine} isNew={routine === saved} onRun={onRun} />
      ))}
      {hidden > 0 && (
        <button type="button" class="quiet rest" onClick={() => setShowsAll(true)}>
          {hidden} more
        </button>
      )}
    </section>
  );
}

function Entry({
  routine,
  isNew,
  onRun,
}: { routine: Routine; isNew: boolean } & Pick<Props, "onRun">) {
  const { sentence, parameters, plan, source } = routine;
  const run = (event: Event) => {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const given = new Map(parameters.map(({ name }, at) => [name, `${form.get(`${at}`)}`]));
    const command = sentence.replace(/\{([^{}]+)\}/g, (slot, name) => {
      const { example } = parameters.find((one) => one.name === name) ?? {};
      return given.get(name)?.trim() || (example ?? slot);
    });
    onRun({ command, values: Object.fromEntries(given) });
  };
  const uploads = plan.steps.some(({ action }) => action === "upload_file");
  return (
    <details name="routine" open={isNew}>
      <summary>
        <Icon name="more" />
        <span class="said">{sentence}</span>
        <span class={isNew ? "fresh" : "quiet"}>
          {isNew ? "saved" : source === "recording" ? "recorded" : "learned"}
        </span>
      </summary>
      <form class="fields" aria-label={sentence} onSubmit={run}>
        {parameters.map(({ name, example }, at) => (
          // biome-ignore lint/a11y/noLabelWithoutControl: it holds one, of either kind
          <label key={name} class={example.length > LONGEST_LINE ? "wide" : undefined}>
            {capitalised(name.replaceAll("_", " "))}
            {example.includes("\n") ? (
              <textarea name={`${at}`} defaultValue={example} />
            ) : (
              <input name={`${at}`} defaultValue={example} spellcheck={false} />
            )}
          </label>
        ))}
        <div class="buttons wide">
          <button type="submit" class="primary">
            <Icon name="replay" /> Run
          </button>
          <span class="quiet">
            {count(plan.steps.length, "step")}
            {uploads && ". Attach its file above first."}
          </span>
        </div>
      </form>
    </details>
  );
}
