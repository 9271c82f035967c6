import { useState } from "preact/hooks";
import { webUrl } from "../common/urls";
import type { SavedSecret } from "../common/vault";

interface Props {
  secrets: SavedSecret[];
  onChange: (secrets: SavedSecret[]) => void;
}

export function Secrets({ secrets, onChange }: Props) {
  const [error, setError] = useState("");
  const add = (event: Event) => {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    const read = (field: string) => `${new FormData(form).get(field)}`;
    const [name, site] = [read("secret").trim(), read("site").trim()];
    const origin = webUrl(site.includes("://") ? site : `https://${site}`)?.origin;
    setError(origin ? "" : `“${site}” is not a site's address, such as example.com.`);
    if (!origin) return;
    const others = secrets.filter((one) => one.name !== name || one.origin !== origin);
    onChange([...others, { name, origin, value: read("value") }]);
    form.reset();
  };

  return (
    <section aria-labelledby="secrets">
      <h2 id="secrets">Secrets</h2>
      <p class="quiet">
        A secret is typed only on its own site, and is never sent to the server. Say “type{" "}
        {"{{NAME}}"} into Password”, or name it “password” and say “my password”. It is stored
        unencrypted in this browser's profile.
      </p>
      <ul class="secrets">
        {secrets.map((secret) => (
          <li key={`${secret.name} ${secret.origin}`}>
            <b>{secret.name}</b>
            <span class="quiet said">{secret.origin}</span>
            <button
              type="button"
              aria-label={`Delete ${secret.name} for ${secret.origin}`}
              onClick={() => onChange(secrets.filter((other) => other !== secret))}
            >
              Delete
            </button>
          </li>
        ))}
      </ul>
      <form class="fields secret" onSubmit={add}>
        <label>
          Name{" "}
          <input
            name="secret"
            required
            pattern="[\w.\-]+"
            title="Letters, digits, dots, dashes and underscores"
          />
        </label>
        <label>
          Site <input name="site" required placeholder="example.com" />
        </label>
        <label>
          Value <input name="value" required type="password" autocomplete="off" />
        </label>
        <button type="submit" class="primary">
          Add
        </button>
      </form>
      {error && (
        <p class="error" role="alert">
          {error}
        </p>
      )}
    </section>
  );
}
