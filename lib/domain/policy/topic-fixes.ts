import type { Fix } from '@/lib/base/problem'
import { splitList } from '@/lib/domain/connector/config'
import { patternsIn, startsOf } from '@/lib/domain/patterns/java-regex'
import type { TopicUse } from './routing'
import type { PolicyInput } from './rule'
import { topicRole } from './topic-keys'

/** Longer values are left to the person, since every violation carries its fix. */
const MAX_VALUE = 2000

/** The pattern with the dots escaped that were meant as dots, if that brings it within the prefixes. */
function escaped(pattern: string, prefixes: string[]): string {
  const passes = (each: string): boolean =>
    startsOf(each).every(({ text }) => prefixes.some((prefix) => text.startsWith(prefix)))
  const lone = pattern.replace(/\\.|\[[^\]]*\]|\.(?![*+?{])/g, (token) => (token === '.' ? '\\.' : token))
  // A shell's `payments.*` means `payments\..*`.
  const starred = lone.replace(/(?<=\w)\.\*/g, '\\..*')
  return [pattern, lone, starred].find(passes) ?? pattern
}

/** For a pattern, or a mirror's list of them. */
export function escapeDots({ config, secretKeys }: PolicyInput, use: TopicUse, prefixes: string[]): Fix | undefined {
  const { key, pattern } = use
  const value = config[key]?.trim() ?? ''
  if (!pattern || value.length > MAX_VALUE || secretKeys.has(key) || escaped(pattern, prefixes) === pattern) return
  const patterns = key === 'topics.regex' ? [value] : patternsIn(value)
  if (key !== 'topics.regex' && patterns.length !== splitList(value).length) return
  return { label: 'Escape the dots', value: patterns.map((each) => escaped(each, prefixes)).join(',') }
}

/** For a name that is written to. One that is another team's was hardly meant to have a second prefix. */
export function addPrefix(
  { config, secretKeys, policy }: PolicyInput,
  use: TopicUse,
  [prefix]: string[],
): Fix | undefined {
  const { key, text } = use
  const value = config[key]?.trim() ?? ''
  const taken = [...policy.teams.values()].some(({ topicPrefixes }) =>
    topicPrefixes.some((each) => text.startsWith(each)),
  )
  if (!prefix || taken || value === '' || value.length > MAX_VALUE || secretKeys.has(key)) return
  const label = `Start it with "${prefix}"`
  if (key.endsWith('replacement'))
    return /^[\w.$]/.test(value) && (text === '' || value.startsWith(text))
      ? { label, value: prefix + value }
      : undefined
  if (topicRole(key) === 'prefix') return { label, value: prefix.startsWith(value) ? prefix : prefix + value }
  const names = splitList(value)
  if (!names.includes(text)) return
  return { label, value: names.map((name) => (name === text ? prefix + name : name)).join(',') }
}
