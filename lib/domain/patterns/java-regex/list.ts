import { parse } from './parse'

/** MirrorMaker splits a list of topics or groups at every comma, even one in brackets, and joins the items with bars. */

const SPACES = ' \t\n\v\f\r'

function trimmed(item: string): string {
  let [start, end] = [0, item.length]
  while (start < end && SPACES.includes(item[start]!)) start++
  while (end > start && SPACES.includes(item[end - 1]!)) end--
  return item.slice(start, end)
}

const itemsOf = (list: string): string[] => list.split(',').map(trimmed)

/** The one pattern that MirrorMaker makes of a list. */
export const joinList = (list: string): string => itemsOf(list).join('|')

/** Patterns that together match what the list does: its items, unless a bracket or a flag of one reaches into the next. */
export function patternsIn(list: string): string[] {
  const items = itemsOf(list)
  const standsAlone = (item: string): boolean => !/^\(\?[is]/.test(item) && typeof parse(item) !== 'string'
  return items.every(standsAlone) ? items.filter(Boolean) : [items.join('|')]
}
