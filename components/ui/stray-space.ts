/** Chat programs and web pages add characters of no width to what is copied from them. */
const isBlank = (character: string): boolean => /[\s\u200b-\u200d\u2060]/.test(character)

/** The white space around a secret, if there is any. A key of several lines may end with a line break. */
export function straySpace(value: string): { where: string; trimmed: string } | undefined {
  const characters = [...value]
  const first = characters.findIndex((each) => !isBlank(each))
  const end = characters.findLastIndex((each) => !isBlank(each)) + 1
  const [core, tail] = [characters.slice(Math.max(first, 0), end).join(''), characters.slice(end).join('')]
  const lastBreak = core.includes('\n') ? (/^\r?\n/.exec(tail)?.[0] ?? '') : ''
  const where = [first > 0 && 'starts', tail !== lastBreak && 'ends'].filter(Boolean).join(' and ')
  return where ? { where, trimmed: core + lastBreak } : undefined
}
