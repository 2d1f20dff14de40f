const MAX_KEYS = 5000
const MAX_LENGTH = 200

/** Remembers what a pure function makes of a config key or a pattern: thousands of connectors have the same few hundred keys. */
export function byKey<Answer extends NonNullable<unknown>>(work: (key: string) => Answer): (key: string) => Answer {
  const answers = new Map<string, Answer>()
  return (key) => {
    const known = answers.get(key)
    if (known !== undefined) return known
    const answer = work(key)
    if (answers.size === MAX_KEYS) answers.clear()
    if (key.length <= MAX_LENGTH) answers.set(key, answer)
    return answer
  }
}
