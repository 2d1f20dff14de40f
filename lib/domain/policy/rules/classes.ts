import { REACHES_THE_WORKER } from '@/lib/domain/catalog/generated/generate-card'
import { splitList } from '@/lib/domain/connector/config'
import { resolvePlugin, simpleName } from '@/lib/domain/plugins/plugin'
import { aliasesIn } from '@/lib/domain/policy/as-connect-reads'
import { eachKey, type Check, type RuleViolation, type PolicyInput } from '@/lib/domain/policy/rule'

/** "Subscription", "descriptor" and "transcript" are other words. */
const SCRIPTING =
  /^io\.debezium\.transforms\.(Filter|ContentBasedRouter)$|(?<![Tt]ran|[Mm]anu)script(?!ion|or|ive)|Script|SCRIPT(?!ION)|[Gg]roovy|[JjPp]ython|[Ww]asm|WASM|(?:[Jj]sr|JSR)223/

const LOADS_A_CLASS =
  /(^|\.)(sasl\..*\.class|ssl\.engine\.factory\.class|security\.providers|interceptor\.classes|metric\.reporters|forwarding\.admin\.class|replication\.policy\.class|topic\.naming\.strategy|(topic|group|config\.property)\.filter\.class)$|(^|\.)(producer|consumer|cluster|override)\.(partitioner\.class|partition\.assignment\.strategy|(key|value)\.(de)?serializer)$|^camel\.kamelet\..*(serializer|Class|TypeCodecs|DatumProvider)$/i
const KNOWN_CLASS =
  /^(software\.amazon\.msk\.auth\.iam\.IAMClientCallbackHandler|org\.apache\.kafka\.connect\.mirror\.(Default\w+|IdentityReplicationPolicy)|org\.apache\.kafka\.clients\.consumer\.\w+Assignor|org\.apache\.kafka\.common\.metrics\.JmxReporter|io\.debezium\.[\w.]+TopicNamingStrategy)$/

export const isGenericCamel = (className: string): boolean =>
  /^Camel(Source|Sink)(Connector)?$/.test(simpleName(className))

/** The transforms or predicates that run, in order. */
export function stepsOf({ config, policy }: PolicyInput, chain: string): { prefix: string; className: string }[] {
  const aliases = aliasesIn(config[chain]).filter((alias) => config[`${chain}.${alias}.type`])
  return aliases.map((alias) => {
    const type = config[`${chain}.${alias}.type`]!.trim()
    return { prefix: `${chain}.${alias}.`, className: resolvePlugin(policy.plugins, type)?.class ?? type }
  })
}

const connector: Check = ({ className }) => {
  if (isGenericCamel(className) || !REACHES_THE_WORKER.test(simpleName(className))) return []
  const message = "This plugin runs commands, reads the worker's files or has its own way into Kafka. Choose a card."
  return [{ key: 'connector.class', rule: 'classes', message, grants: 'worker' }]
}

const scripts: Check = (input) =>
  [...stepsOf(input, 'transforms'), ...stepsOf(input, 'predicates')]
    .filter(
      ({ prefix, className }) =>
        SCRIPTING.test(className) || /^(jsr223|wasm)/i.test(input.config[`${prefix}language`]?.trim() ?? ''),
    )
    .map(({ prefix }): RuleViolation => ({
      key: `${prefix}type`,
      rule: 'scripts',
      message: 'This runs a script on the worker. Use a transform that runs none, such as Filter with a predicate.',
      grants: 'credentials',
    }))

const loaded = eachKey((key, value) => {
  if (!LOADS_A_CLASS.test(key.slice(-200)) || splitList(value).every((name) => KNOWN_CLASS.test(name))) return undefined
  const message = "This loads a class into a client. Leave it out, or name Kafka's, Debezium's or MSK IAM's own."
  return { rule: 'loaded-classes', message, grants: 'credentials' }
})

export const CLASS_CHECKS: Check[] = [connector, scripts, loaded]
