/** The item at a place as plans count it: 1 is first, and -1 last. */
export function atPosition<Item>(items: Item[], position: number): Item | undefined {
  return items.at(position > 0 ? position - 1 : -1);
}
