// Runs in the page's own world while recording, where alone these calls can be seen.
import { HEARD, HUSH } from "./draft";

const tell = (...news: unknown[]) =>
  dispatchEvent(new CustomEvent(HEARD, { detail: JSON.stringify(news) }));

function overhear(owner: object, name: string, hear: (call: Call) => void): void {
  const native = Reflect.get(owner, name);
  function wrapped(this: unknown, ...args: unknown[]) {
    const answer = Reflect.apply(native, this, args);
    hear({ self: this, question: args[0], answer });
    return answer;
  }
  Reflect.set(owner, name, wrapped);
  const restore = () => Reflect.get(owner, name) === wrapped && Reflect.set(owner, name, native);
  addEventListener(HUSH, restore, { once: true });
}

interface Call {
  self: unknown;
  question: unknown;
  answer: unknown;
}

dispatchEvent(new Event(HUSH));
for (const kind of ["confirm", "prompt", "close"])
  overhear(window, kind, ({ question, answer }) => tell(kind, `${question}`, answer));
overhear(HTMLElement.prototype, "click", ({ self }) => {
  if (self instanceof HTMLInputElement && self.type === "file" && !self.isConnected)
    tell("chooser");
});
