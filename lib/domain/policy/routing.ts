import { ANYTHING, MAX_NAME, mayMatchLineBreak, readRegex, replace, type Start } from '@/lib/domain/patterns/java-regex'
import { simpleName } from '@/lib/domain/plugins/plugin'
import type { PolicyInput } from './rule'
import { stepsOf } from './rules/classes'

/** Where records go, with the key that decides so. */
export interface TopicDestination extends Start {
  key: string
  /** More always follows the text, as a table's name follows a prefix. */
  continues?: boolean
  /** It comes from a router whose pattern cannot be read for certain. */
  unread?: boolean
}

export interface TopicUse extends TopicDestination {
  /** The pattern that it comes from, if any. */
  pattern?: string
}

/** A step that can send a record to another topic. */
interface Router {
  apply: (from: TopicDestination, breaksMatter: boolean) => TopicDestination[]
  /** Whether it could make a topic's name out of text with a line break, which Kafka would otherwise refuse. */
  dropsBreaks?: boolean
  /** Of its pattern, for each name. */
  cost?: number
  /** It may leave a record alone, whatever its topic. */
  optional?: boolean
}

type Options = (key: string) => string | undefined

/** In names that are followed through a router whose pattern has the usual cost. */
const MAX_WORK = 500
const USUAL_COST = 40
/** With this, Debezium's transforms that unwrap a record take its topic from a field. */
const BY_FIELD = 'route.by.field'

/** A template's text up to its first placeholder. */
function upToPlaceholder(template: string): Start {
  const at = template.search(/[$\\{]/)
  return at < 0 ? { text: template, open: false } : { text: template.slice(0, at), open: true }
}

function byRegex(key: string, pattern = '', replacement = ''): Router {
  const regex = readRegex(pattern)
  function apply(from: TopicDestination, breaksMatter: boolean): TopicDestination[] {
    const { results, stays } = replace(from, regex, replacement)
    const isSame = ({ text, open }: Start): boolean => !open && !from.open && text === from.text
    // A pattern that fits none of these names is there for others that the plugin writes.
    const routed = from.open && results.length === 0 ? replace(ANYTHING, regex, replacement).results : results
    const destinations = routed.map((result) =>
      isSame(result) ? from : { ...result, key, ...(!regex && { unread: true }) },
    )
    if (stays === true || (from.open && breaksMatter)) return [from, ...destinations]
    return stays === 'bare' && from.text !== '' && !from.continues
      ? [{ ...from, open: false }, ...destinations]
      : destinations
  }
  return { apply, cost: regex?.cost, dropsBreaks: mayMatchLineBreak(regex) }
}

function byTime(key: string, format = '${topic}-${timestamp}'): Router {
  function apply(from: TopicDestination): TopicDestination[] {
    const start = upToPlaceholder(format.replaceAll('${topic}', () => from.text + (from.open ? '$' : '')))
    return [{ ...start, key: format.startsWith('${topic}') && start.text.startsWith(from.text) ? from.key : key }]
  }
  return { apply }
}

/** Debezium's outbox router takes a value from the record, and keeps it as the topic unless its pattern matches. */
function byOutbox(prefix: string, option: Options): Router {
  const router = byRegex(
    `${prefix}route.topic.replacement`,
    option('route.topic.regex') ?? '(?<routedByValue>.*)',
    option('route.topic.replacement') ?? 'outbox.event.${routedByValue}',
  )
  const value = { ...ANYTHING, key: `${prefix}route.topic.regex` }
  return { ...router, optional: true, apply: (_from, breaksMatter) => router.apply(value, breaksMatter) }
}

function routerOf(name: string, prefix: string, option: Options): Router | undefined {
  if (name === 'RegexRouter') return byRegex(`${prefix}replacement`, option('regex'), option('replacement'))
  if (/LogicalTableRouter|LogicalTopicRouter/.test(name))
    return byRegex(`${prefix}topic.replacement`, option('topic.regex'), option('topic.replacement'))
  if (name.endsWith('TimestampRouter')) return byTime(`${prefix}topic.format`, option('topic.format'))
  if (name.endsWith('EventRouter')) return byOutbox(prefix, option)
  const routes = /Topic|Rout|^TimescaleDb$/.test(name) && !/^(PartitionRouting|TopicNameTo)/.test(name)
  if (!routes && !option(BY_FIELD)) return undefined
  return { apply: () => [{ ...ANYTHING, key: prefix + (option(BY_FIELD) ? BY_FIELD : 'type') }] }
}

/** Undefined if there are too many to follow. */
function routersOf(input: PolicyInput): Router[] | undefined {
  const optionsAt =
    (prefix: string): Options =>
    (key) =>
      input.config[prefix + key]?.trim()
  const own = optionsAt('')
  // Debezium's regex naming strategy routes as its transform does, before any transform.
  const routers: Router[] = own('topic.replacement')
    ? [{ ...byRegex('topic.replacement', own('topic.regex'), own('topic.replacement')), optional: true }]
    : []
  for (const { prefix, className } of stepsOf(input, 'transforms')) {
    const option = optionsAt(prefix)
    const router = routerOf(simpleName(className), prefix, option)
    if (router) routers.push(option('predicate') ? { ...router, optional: true } : router)
    if (routers.length > MAX_WORK) return undefined
  }
  return routers
}

export const hasRouters = (input: PolicyInput): boolean => routersOf(input)?.length !== 0

const workOf = ({ cost = 0 }: Router): number => Math.max(1, cost / USUAL_COST)

/** What it takes to follow one name through a config's transforms, where a usual step is 1. */
export const routingWork = (input: PolicyInput): number =>
  stepsOf(input, 'transforms').length + (routersOf(input) ?? []).reduce((sum, router) => sum + workOf(router), 0)

/** Each router could otherwise double a name's length. */
const bounded = (destination: TopicDestination): TopicDestination =>
  destination.text.length > MAX_NAME
    ? { ...destination, text: destination.text.slice(0, MAX_NAME), open: true }
    : destination

/** Follows a source's topics through its transforms. It errs towards more places than records can reach. */
export function route(input: PolicyInput, sources: TopicDestination[]): TopicDestination[] {
  if (sources.length === 0) return []
  const [routers, anywhere] = [routersOf(input), [{ ...ANYTHING, key: 'transforms' }]]
  if (!routers) return anywhere
  let [destinations, work] = [sources.map(bounded), 0]
  for (const [index, router] of routers.entries()) {
    const { apply, optional } = router
    if ((work += destinations.length * workOf(router)) > MAX_WORK) return anywhere
    // A name with a line break gets past `.*`. That harms only if a later router can take the break out.
    const breaksMatter = routers.slice(index + 1).some(({ dropsBreaks }) => dropsBreaks)
    const routed = destinations.flatMap((from) => apply(from, breaksMatter)).map(bounded)
    const all = optional ? [...destinations, ...routed] : routed
    destinations = [...new Map(all.map((destination) => [JSON.stringify(destination), destination])).values()]
  }
  return destinations
}
