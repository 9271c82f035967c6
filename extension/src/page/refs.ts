// Numbers by which the server names elements that it has been told of.

const refs = new WeakMap<Element, number>();
const elements = new Map<number, WeakRef<Element>>();
// Each document counts from a place of its own, so that a number from the last one names nothing.
let latest = Math.floor(Math.random() * 1e6) * 1e7;

export function refOf(element: Element): number {
  let ref = refs.get(element);
  if (ref === undefined) {
    ref = ++latest;
    refs.set(element, ref);
    elements.set(ref, new WeakRef(element));
  }
  return ref;
}

/** Nothing if it has left the page. */
export function elementOf(ref: number | null): Element | undefined {
  const element = ref === null ? undefined : elements.get(ref)?.deref();
  return element?.isConnected ? element : undefined;
}
