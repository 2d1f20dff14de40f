/**
 * Kafka takes all between `${` and the first colon for a provider's name, and leaves the text alone unless the worker
 * has that provider. A name with one of these is a template's expression, such as `${now?string['HH:mm']}`.
 */
const COLON_OR_EXPRESSION = /[:?!'"([,]/

/**
 * Splits a value at Kafka's `${provider:[path:]key}`. It scans, since Kafka's own pattern takes minutes on some values.
 * A reference inside a template's expression counts, though Kafka may pass over it.
 */
export function splitReferences(value: string): { references: string[]; literal: string } {
  const references: string[] = []
  let [literal, from, end] = ['', 0, -1]
  for (;;) {
    const start = value.indexOf('${', from)
    if (start > end) end = value.indexOf('}', start)
    if (start < 0 || end < 0) return { references, literal: literal + value.slice(from) }
    const inner = value.slice(start + 2, end)
    const mark = inner.search(COLON_OR_EXPRESSION)
    const found = inner[mark] === ':'
    const next = found || mark < 0 ? end + 1 : start + 2 + mark
    if (found) references.push(inner)
    literal += value.slice(from, found ? start : next)
    from = next
  }
}

/** The config-provider references in a value, without their `${` and `}`. */
export const referencesIn = (value: string): string[] => splitReferences(value).references

export const hasReference = (value: string): boolean => referencesIn(value).length > 0

export const isReference = (value: string): boolean => /^\$\{[\w.-]+:[^{}]+\}$/.test(value.trim())
