import type { ComponentChildren } from "preact";

export function Brand({ children }: { children?: ComponentChildren }) {
  return (
    <header class="brand">
      <img src="icons/48.png" alt="" width="22" height="22" />
      <h1>TaskPilot</h1>
      {children}
    </header>
  );
}

/** A whole screen that says what stands in the way, and what to do about it. */
export function Notice({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <>
      <Brand />
      <main class="notice" aria-live="polite">
        <h2>{title}</h2>
        {children}
      </main>
    </>
  );
}
