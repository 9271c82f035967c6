// What the server remembers for this user, to look through and to delete.
import { useEffect, useState } from "preact/hooks";
import { Api, ServerDownError } from "../common/api";
import { MAX_NOTE_LENGTH, type Memories } from "../common/contracts";
import { loadPairing } from "../common/pairing";
import { messageOf } from "../common/protocol";
import { count, site } from "./format";
import { type Entry, Group } from "./MemoryGroup";

const WORTH_A_SEARCH = 8;

function groupsOf({ notes, routines, stand_ins }: Memories): [string, string, Entry[]][] {
  return [
    [
      "Notes",
      "A model reads these when it plans. You can also say “remember that …”.",
      notes.map((note) => ({ ...note, facts: [] })),
    ],
    [
      "Routines",
      "What a model has worked out, or you have recorded, is done again for no tokens.",
      routines.map((routine) => ({
        ...routine,
        routine,
        text: routine.sentence,
        facts: [
          `${routine.source === "recording" ? "Recorded" : "Learnt"} on ${site(routine.url)}`,
          count(routine.uses, "replay"),
        ],
      })),
    ],
    [
      "Stand-ins",
      "Where a site calls something by another name than you do.",
      stand_ins.map((one) => ({
        ...one,
        text: `${one.asked} is ${one.found}`,
        facts: [`On ${site(one.origin)}`],
      })),
    ],
  ];
}

function useMemories() {
  const [memories, setMemories] = useState<Memories>();
  const [error, setError] = useState("");
  const change = async (work?: (api: Api) => Promise<unknown>) => {
    try {
      const paired = await loadPairing();
      if (!paired) throw new Error("Memory is kept by the server, and this browser has none yet.");
      const api = new Api(paired);
      await work?.(api);
      setMemories(await api.json<Memories>("GET", "memory"));
      setError("");
    } catch (error) {
      const advice = error instanceof ServerDownError ? " Start it with “taskpilot up”." : "";
      setError(messageOf(error) + advice);
    }
  };
  useEffect(() => {
    // Runs in other tabs add to it while this page stays open.
    const refresh = () => change();
    refresh();
    addEventListener("focus", refresh);
    return () => removeEventListener("focus", refresh);
  }, []);
  return { memories, error, change };
}

export function Memory() {
  const { memories, error, change } = useMemories();
  const [search, setSearch] = useState("");
  const [isDeleting, setDeleting] = useState(false);
  const groups = memories ? groupsOf(memories) : [];
  const total = groups.flatMap(([, , entries]) => entries).length;
  const fits = ({ text, facts, agent }: Entry) =>
    [text, ...facts, agent].join(" ").toLowerCase().includes(search.trim().toLowerCase());
  const add = (event: Event) => {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    const text = new FormData(form).get("note");
    change((api) => api.call("POST", "memory/notes", { text }).then(() => form.reset()));
  };

  return (
    <section aria-labelledby="memory" class="memory">
      <div class="buttons">
        <h2 id="memory">Memory</h2>
        {(total > WORTH_A_SEARCH || search) && (
          <input
            type="search"
            aria-label="Search memory"
            placeholder="Search"
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
        )}
      </div>
      {error && (
        <p class={memories ? "error" : "hint"} role="alert">
          {error}
        </p>
      )}
      {groups.map(([title, purpose, entries]) => (
        <Group
          key={title}
          title={title}
          purpose={purpose}
          entries={entries.filter(fits)}
          absence={entries.length ? "None match." : "None yet."}
          onDelete={(id) => change((api) => api.call("DELETE", `memory/${id}`))}
        >
          {title === "Notes" && (
            <form class="buttons" onSubmit={add}>
              <input
                name="note"
                required
                maxLength={MAX_NOTE_LENGTH}
                autocomplete="off"
                aria-label="New note"
                placeholder="Invoices go to accounts@example.com"
              />
              <button type="submit" class="primary">
                Remember
              </button>
            </form>
          )}
        </Group>
      ))}
      {total > 0 && (
        <div class="buttons">
          <button type="button" onClick={() => setDeleting(!isDeleting)}>
            {isDeleting ? "Keep it" : "Forget everything"}
          </button>
          {isDeleting && (
            <button
              type="button"
              class="grave"
              onClick={() => {
                setDeleting(false);
                change((api) => api.call("DELETE", "memory?all=true"));
              }}
            >
              Delete {count(total, "item")} for good
            </button>
          )}
        </div>
      )}
    </section>
  );
}
