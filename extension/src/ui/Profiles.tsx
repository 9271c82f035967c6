import { useState } from "preact/hooks";
import type { Profile } from "../common/vault";

/** By HTML autocomplete token. */
const DETAILS = {
  "given-name": "First name",
  "family-name": "Last name",
  "additional-name": "Middle name",
  "honorific-prefix": "Title",
  email: "Email",
  tel: "Phone, with its country code",
  "address-line1": "Street and number",
  "address-line2": "Flat, suite or floor",
  "address-level2": "Town or city",
  "address-level1": "State or region",
  "postal-code": "Postal code",
  country: "Country",
  organization: "Company",
  "organization-title": "Job title",
  bday: "Date of birth",
  sex: "Gender",
  url: "Website",
  username: "Username",
};

interface Props {
  profiles: Profile[];
  onChange: (profiles: Profile[]) => void;
}

export function Profiles({ profiles: saved, onChange }: Props) {
  const [at, setAt] = useState(0);
  const [isDeleting, setDeleting] = useState(false);
  const profiles = saved.length ? saved : [{ name: "Personal", details: {} }];
  const profile = profiles[at] as Profile;
  const others = profiles.filter((other) => other !== profile);
  const edit = (change: Partial<Profile>) => onChange(profiles.with(at, { ...profile, ...change }));
  const show = (index: number, list?: Profile[]) => {
    if (list) onChange(list);
    setAt(index);
    setDeleting(false);
  };

  return (
    <section aria-labelledby="profiles">
      <h2 id="profiles">Profiles</h2>
      <p class="quiet">
        “Fill this form” uses the first. For another, say “fill this form with my Work profile”.
      </p>
      <div class="chips">
        {profiles.map(({ name }, index) => (
          <button key={index} type="button" aria-pressed={index === at} onClick={() => show(index)}>
            {name || "Unnamed"}
          </button>
        ))}
        <button
          type="button"
          onClick={() =>
            show(profiles.length, [
              ...profiles,
              { name: `Profile ${profiles.length + 1}`, details: {} },
            ])
          }
        >
          + Add a profile
        </button>
      </div>
      <div class="fields">
        <label class="wide">
          Profile name
          <input
            value={profile.name}
            onInput={({ currentTarget }) => edit({ name: currentTarget.value })}
          />
        </label>
        {Object.entries(DETAILS).map(([token, label]) => (
          <label key={token}>
            {label}
            <input
              {...(token === "bday" ? { type: "date" } : { type: "text" })}
              autocomplete={token}
              value={profile.details[token] ?? ""}
              onInput={({ currentTarget }) =>
                edit({ details: { ...profile.details, [token]: currentTarget.value } })
              }
            />
          </label>
        ))}
      </div>
      <div class="buttons">
        {at > 0 && (
          <button type="button" onClick={() => show(0, [profile, ...others])}>
            Use this one first
          </button>
        )}
        {saved.length > 0 && (
          <button type="button" onClick={() => (isDeleting ? show(0, others) : setDeleting(true))}>
            {isDeleting ? `Yes, delete ${profile.name}` : "Delete this profile"}
          </button>
        )}
      </div>
    </section>
  );
}
