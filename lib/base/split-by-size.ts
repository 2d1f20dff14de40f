interface Limits<Item> {
  sizeOf: (item: Item) => number
  maxSize: number
  maxItems?: number
}

/** Splits items, in order, into lists within the limits. An item that is too large by itself gets a list of its own. */
export function* splitBySize<Item>(
  items: Iterable<Item>,
  { sizeOf, maxSize, maxItems = Infinity }: Limits<Item>,
): Generator<Item[]> {
  let list: Item[] = []
  let total = 0
  for (const item of items) {
    const size = sizeOf(item)
    if (list.length > 0 && (total + size > maxSize || list.length >= maxItems)) {
      yield list
      list = []
      total = 0
    }
    list.push(item)
    total += size
  }
  if (list.length > 0) yield list
}
