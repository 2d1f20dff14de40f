import { RE2JS } from 're2js'
import { simpleName } from '@/lib/connector/plugin'
import type { Subject } from './finding'
import { MAX_PATTERN, startsOf, type Start } from './pattern-starts'
import { stepsOf } from './rules/classes'

/** Where records go, with the key that decides so. */
export interface Landing extends Start {
  key: string
}

const MAX_WORK = 500
const MAX_NAME = 249
/** With this, Debezium's transforms that unwrap a record take its topic from a field. */
const BY_FIELD = 'route.by.field'
const CATCH_ALL = /^\^?((?:[\w-]|\\\.)*)(?:\.\*|\((?:\?<\w+>)?\.[*+]\))\$?$/

/** A template's text up to its first placeholder. */
function upToPlaceholder(template: string): Start {
  const at = template.search(/[$\\{]/)
  return at < 0 ? { text: template, open: false } : { text: template.slice(0, at), open: true }
}

/** As Java does it: the whole name must match, and then the first match is replaced. */
function replaceExactly(name: string, regex: string, replacement: string): string | undefined {
  try {
    if (regex.length > MAX_PATTERN) return undefined
    const pattern = RE2JS.compile(regex)
    const matcher = pattern.matcher(name)
    if (!pattern.matches(name) || !matcher.find()) return name
    const expanded = replacement.replace(
      /\\(.)|\$(\d+)|\$\{(\w+)\}/g,
      (_all, plain?: string, n?: string, id?: string) => {
        return plain ?? matcher.group(id ?? Number(n)) ?? ''
      },
    )
    return expanded + name.slice(matcher.end())
  } catch {
    return undefined
  }
}

/** Where only the start of a name is known, `$1` is known for the usual ways of writing its group. */
function replacedStart({ text }: Start, regex: string, replacement: string): string {
  const rest = /^\$1(?!\d)(.*)/s.exec(replacement)?.[1]
  if (/^\^?\(\.[*+]\)\$?$/.test(regex) && /^\$[01](?!\d)/.test(replacement)) return text
  if (rest === undefined || regex.includes('|')) return upToPlaceholder(replacement).text
  if (/^\^?\(\[\^\\?\.\][*+]\)\\\.(?![?*{])/.test(regex) && text.includes('.'))
    return text.slice(0, text.indexOf('.')) + upToPlaceholder(rest).text
  const group = /^\^?(\([^()]*\))(?![?*{])/.exec(regex)?.[1]
  const start = group ? startsOf(group)[0]! : { text: '', open: true }
  return start.open ? start.text : start.text + upToPlaceholder(rest).text
}

function byRegex(from: Landing, key: string, regex: string, replacement: string): Landing[] {
  const exact = from.open ? undefined : replaceExactly(from.text, regex, replacement)
  if (exact !== undefined) return [exact === from.text ? from : { key, text: exact, open: false }]
  const routed = { key, text: replacedStart(from, regex, replacement), open: true }
  const head = CATCH_ALL.exec(regex)?.[1]?.replaceAll('\\', '')
  return head !== undefined && from.text.startsWith(head) ? [routed] : [from, routed]
}

function step(from: Landing, name: string, prefix: string, option: (key: string) => string | undefined): Landing[] {
  if (name === 'RegexRouter')
    return byRegex(from, `${prefix}replacement`, option('regex') ?? '', option('replacement') ?? '')
  if (/LogicalTableRouter|LogicalTopicRouter/.test(name))
    return byRegex(from, `${prefix}topic.replacement`, option('topic.regex') ?? '', option('topic.replacement') ?? '')
  if (name.endsWith('TimestampRouter')) {
    const format = option('topic.format') ?? '${topic}-${timestamp}'
    const start = upToPlaceholder(format.replaceAll('${topic}', () => from.text + (from.open ? '$' : '')))
    return [
      {
        ...start,
        key: format.startsWith('${topic}') && start.text.startsWith(from.text) ? from.key : `${prefix}topic.format`,
      },
    ]
  }
  if (name.endsWith('EventRouter')) {
    // A value that the pattern does not match becomes the topic as it is.
    if (CATCH_ALL.exec(option('route.topic.regex') ?? '.*')?.[1] !== '')
      return [{ key: `${prefix}route.topic.regex`, text: '', open: true }]
    const replacement = option('route.topic.replacement') ?? 'outbox.event.${routedByValue}'
    return [from, { ...upToPlaceholder(replacement), key: `${prefix}route.topic.replacement` }]
  }
  return [{ key: prefix + (option(BY_FIELD) ? BY_FIELD : 'type'), text: '', open: true }]
}

const routes = (name: string): boolean =>
  /Topic|Rout|^TimescaleDb$/.test(name) && !/^(PartitionRouting|TopicNameTo)/.test(name)

/** Each router could otherwise double a name's length. */
const bounded = (landing: Landing): Landing =>
  landing.text.length > MAX_NAME ? { ...landing, text: landing.text.slice(0, MAX_NAME), open: true } : landing

/** Follows a source's topics through its transforms. It errs towards more places than records can reach. */
export function route(subject: Subject, sources: Landing[]): Landing[] {
  let [landings, work] = [sources.map(bounded), 0]
  for (const { prefix, className } of stepsOf(subject, 'transforms')) {
    const option = (key: string): string | undefined => subject.config[prefix + key]?.trim()
    if (!routes(simpleName(className)) && !option(BY_FIELD)) continue
    if ((work += landings.length) > MAX_WORK) return [{ key: 'transforms', text: '', open: true }]
    const routed = landings.flatMap((from) => step(from, simpleName(className), prefix, option)).map(bounded)
    landings = [...new Set(option('predicate') ? [...landings, ...routed] : routed)]
  }
  return landings
}
