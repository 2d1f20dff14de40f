/** Splits a value at Kafka's `${provider:[path:]key}`. It scans, since Kafka's own pattern takes minutes on some values. */
export function splitReferences(value: string): { references: string[]; literal: string } {
  const references: string[] = []
  let [literal, from] = ['', 0]
  for (;;) {
    const start = value.indexOf('${', from)
    const end = start < 0 ? -1 : value.indexOf('}', start)
    if (end < 0) return { references, literal: literal + value.slice(from) }
    const inner = value.slice(start + 2, end)
    if (inner.includes(':')) references.push(inner)
    literal += value.slice(from, inner.includes(':') ? start : end + 1)
    from = end + 1
  }
}

/** The config-provider references in a value, without their `${` and `}`. */
export const referencesIn = (value: string): string[] => splitReferences(value).references

export const isReference = (value: string): boolean => /^\$\{[\w.-]+:[^{}]+\}$/.test(value.trim())
