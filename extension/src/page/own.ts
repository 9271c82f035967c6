// A form's fields stand in for its properties of the same name, even for an extension.

const PAST_FIELDS: ProxyHandler<Element> = {
  get(form, key) {
    const value = Reflect.get(Object.getPrototypeOf(form), key, form);
    return typeof value === "function" ? value.bind(form) : value;
  },
};

/** For reading an element that may be a form. The result is no use as a key or as an argument. */
export function own(element: Element, tag: unknown = element.localName): Element {
  // This is many times faster than `instanceof`.
  return tag === "form" || typeof tag === "object" ? new Proxy(element, PAST_FIELDS) : element;
}
