// A recording while it goes on, and its review before it is saved.
import { useEffect, useState } from "preact/hooks";
import type { Api } from "../common/api";
import { type Line, MAX_RECORDED_MINUTES, type Routine } from "../common/contracts";
import { webUrl } from "../common/urls";
import type { Draft, Edits, Order } from "../recorder/draft";
import { count, site } from "./format";
import { Icon } from "./Icon";
import { Lines } from "./RecordedLines";
import type { Attempt } from "./RunView";

interface Props {
  api: Api;
  draft: Draft;
  tab: chrome.tabs.Tab | undefined;
  attempt: Attempt;
  onError: (cause: unknown) => void;
  onSaved: (routine: Routine) => void;
}

const order = (message: Order) => chrome.runtime.sendMessage(message);

export function RecordButton({ tab }: Pick<Props, "tab">) {
  if (tab?.id === undefined || !webUrl(tab.url)) return null;
  const tabId = tab.id;
  const record = () => order({ recorder: "record", tabId }).then(() => window.close());
  return (
    <button
      type="button"
      class="record"
      title="Do a job once, to have it done again"
      onClick={record}
    >
      <Icon name="record" /> Record
    </button>
  );
}

export function Recorder(props: Props) {
  const { api, draft, onError } = props;
  const [lines, setLines] = useState<Line[]>();
  useEffect(() => {
    let isLatest = true;
    api
      .json<Line[]>("POST", "recordings/preview", draft.recording)
      .then((found) => isLatest && setLines(found), onError);
    return () => {
      isLatest = false;
    };
  }, [api, draft, onError]);
  return draft.tabs.length ? (
    <Live {...props} lines={lines} />
  ) : (
    <Review {...props} lines={lines} />
  );
}

function Live({ draft, tab, lines }: Props & { lines?: Line[] }) {
  const steps = lines?.filter((line) => line.is_step).length;
  const isElsewhere = tab?.id !== undefined && !draft.tabs.includes(tab.id);
  return (
    <article class="run recorder">
      <div class="title">
        <span class="lamp" />
        <div>
          <h2>Recording on {site(draft.recording.url)}</h2>
          <p role="status" class="quiet">
            {steps ? `${count(steps, "step")} so far` : "Do the job in the page, then come back"}
          </p>
        </div>
        <button type="button" class="primary" onClick={() => order({ recorder: "stop" })}>
          <Icon name="cancelled" /> Stop
        </button>
      </div>
      {lines && <Lines lines={lines} />}
      {isElsewhere && (
        <p class="hint buttons">
          <span class="quiet">This tab is not being recorded.</span>
          <RecordButton tab={tab} />
        </p>
      )}
      <div class="buttons">
        <span class="quiet">
          Passwords are left out. It stops after {MAX_RECORDED_MINUTES} min.
        </span>
        <Discard isWorthAsking={!!steps} />
      </div>
    </article>
  );
}

function Review({ api, draft, attempt, onSaved, lines }: Props & { lines?: Line[] }) {
  const [edits, setEdits] = useState<Edits>({ name: "", dropped: [] });
  useEffect(() => {
    chrome.storage.local
      .get<{ edits?: Edits }>("edits")
      .then((stored) => stored.edits && setEdits(stored.edits));
  }, []);
  const edit = (change: Partial<Edits>) => {
    setEdits({ ...edits, ...change });
    chrome.storage.local.set({ edits: { ...edits, ...change } });
  };
  const { name, dropped } = edits;
  const toggle = (at: number) =>
    edit({
      dropped: dropped.includes(at) ? dropped.filter((one) => one !== at) : [...dropped, at],
    });
  const save = (event: Event) => {
    event.preventDefault();
    attempt(async () => {
      const keeping = { recording: draft.recording, ...edits };
      onSaved(await api.json("POST", "recordings", keeping));
      await order({ recorder: "discard" });
    });
  };
  const steps = lines?.filter((line, at) => line.is_step && !dropped.includes(at)).length;

  return (
    <form class="run recorder" onSubmit={save}>
      <div class="title">
        <div>
          <h2>Review the recording</h2>
          <p role="status" class="quiet">
            {steps !== undefined && `${count(steps, "step")}, from ${site(draft.recording.url)}`}
          </p>
        </div>
      </div>
      {draft.ending && <p class="hint">{draft.ending}</p>}
      {lines?.length === 0 && <p class="hint">Nothing was recorded.</p>}
      {lines && <Lines lines={lines} dropped={dropped} onToggle={toggle} />}
      {!!lines?.length && (
        <div class="fields">
          <label class="wide">
            Name of the job
            <input
              required
              maxLength={200}
              placeholder="Such as “add a customer”"
              value={name}
              onInput={(event) => edit({ name: event.currentTarget.value })}
            />
          </label>
        </div>
      )}
      <div class="buttons">
        <button type="submit" class="primary" disabled={!steps || !name.trim()}>
          Save
        </button>
        <span class="quiet">{!!steps && "You can give other values each time."}</span>
        <Discard isWorthAsking={!!lines?.length} />
      </div>
    </form>
  );
}

function Discard({ isWorthAsking }: { isWorthAsking: boolean }) {
  const [isAsking, setAsking] = useState(false);
  const press = () =>
    isWorthAsking && !isAsking ? setAsking(true) : order({ recorder: "discard" });
  return (
    <button
      type="button"
      class={isAsking ? "danger" : undefined}
      onClick={press}
      onBlur={() => setAsking(false)}
    >
      {isAsking ? "Discard for good" : "Discard"}
    </button>
  );
}
