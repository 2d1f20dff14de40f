import { anyOf, eachKey, type Check } from '@/lib/domain/policy/rule'
import { HIDDEN, isSealed, keyWords } from '@/lib/domain/secrets/secrets'

/** Keys are matched by their endings, under any prefix: MirrorMaker and other plugins build clients of their own. */

export const TUNING =
  /\.(acks|auto\.offset\.reset|batch\.size|buffer\.memory|check\.crcs|client\.(rack|dns\.lookup)|compression\.(type|\w+\.level)|enable\.(idempotence|metrics\.push)|fetch\.(min|max)\.bytes|group\.(protocol|remote\.assignor)|isolation\.level|max\.in\.flight\.requests\.per\.connection|max\.partition\.fetch\.bytes|max\.poll\.records|max\.request\.size|metadata\.recovery\.strategy|metrics\.(num\.samples|recording\.level)|partition\.assignment\.strategy|partitioner\.(ignore\.keys|adaptive\.partitioning\.enable)|(receive|send)\.buffer\.bytes|retries|[a-z]+\.ms)$/

const MODULES = [
  'org.apache.kafka.common.security.plain.PlainLoginModule',
  'org.apache.kafka.common.security.scram.ScramLoginModule',
  'software.amazon.msk.auth.iam.IAMLoginModule',
]
/** One whole entry. With no line break and no comment, nothing can follow it unseen. */
const ENTRY = /^([\w.]+)\s+required(?:\s+\w+\s*=\s*(?:"(?:[^"\\\r\n]|\\.)*"|'[^'\\\r\n]*'|[\w.$-]+))*\s*;$/
const MAX_ENTRY = 8192

const login = eachKey((key, value) => {
  if (/(^|\.)sasl\.oauthbearer\./.test(key)) {
    const message = "OAUTHBEARER's settings can read the worker's files. Sign in with PLAIN, SCRAM or MSK IAM."
    return { rule: 'login-modules', message, grants: 'credentials' }
  }
  if (!/(^|\.)sasl\.jaas\.config$/.test(key) || value === HIDDEN || isSealed(value)) return undefined
  if (value.length < MAX_ENTRY && MODULES.includes(ENTRY.exec(value)?.[1] ?? '')) return undefined
  const message =
    'Write out one entry for PlainLoginModule, ScramLoginModule or IAMLoginModule. Its password may be a reference.'
  return { rule: 'login-modules', message, grants: 'credentials' }
})

const SINK_GROUP = 'consumer.override.group.id'
const isOverride = (key: string): boolean =>
  /(^|\.)(producer|consumer|admin)\.override\./.test(key) && key !== SINK_GROUP

const overrides = eachKey((key) => {
  if (!isOverride(key) || TUNING.test(key)) return undefined
  const message = 'Only tuning may be overridden, such as batch.size or max.poll.records. Leave this to the worker.'
  return { rule: 'client-overrides', message, grants: 'credentials' }
})

/** These are tested on a key's words. A prefix to which a plugin adds a random id can be nobody else's, and is left out. */
const GROUP = /(^|\.)(kafka|consumer(\.override)?|iceberg\.(connect|control))\.group\.id$/
const TRANSACTION = /(^|\.)transactional\.id$/

/** A client that joins a group moves its offsets, and one that takes a transactional id fences its owner. */
const clientIds = eachKey((key, value, { name, rights }) => {
  const kind = GROUP.test(keyWords(key)) ? 'group' : TRANSACTION.test(keyWords(key)) ? 'transactional id' : undefined
  if (!kind || !rights || isOverride(key)) return undefined
  const prefixes = rights.topicPrefixes
  const defaults = [`connect-${name}`, `cg-control-${name}`, ...(key.startsWith('signal.') ? ['kafka-signal'] : [])]
  if (defaults.includes(value) || prefixes.some((prefix) => value.startsWith(prefix))) return undefined
  const cure = prefixes.length > 0 ? `Start it with ${anyOf(prefixes)}, or leave it out.` : 'Leave it out.'
  return { rule: 'client-overrides', message: `This ${kind} may be someone else's. ${cure}` }
})

const providers = eachKey((key) =>
  /(^|\.)config\.providers(\.|$)/.test(key)
    ? {
        rule: 'config-providers',
        message: "A provider of the connector's own can read anything on the worker. Use the worker's providers.",
        grants: 'worker',
      }
    : undefined,
)

export const CLIENT_CHECKS: Check[] = [login, overrides, clientIds, providers]
