export const figure = (count: number): string => count.toLocaleString('en-US')

export const counted = (count: number, noun: string): string => `${figure(count)} ${noun}${count === 1 ? '' : 's'}`

/** The first names of a list, and how many are left out. */
export function some(names: string[], shown = 20): string {
  const rest = names.length - shown
  return names.slice(0, shown).join(', ') + (rest > 0 ? ` and ${figure(rest)} more` : '')
}
