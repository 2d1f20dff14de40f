import { HIDDEN, isSealed } from '@/lib/connector/secrets'
import { anyOf, eachKey, type Check } from '@/lib/policy/finding'

/** Keys go by their endings, under any prefix: MirrorMaker and other plugins build clients of their own. */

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
    return { rule: 'login-modules', message, lends: 'credentials' }
  }
  if (!/(^|\.)sasl\.jaas\.config$/.test(key) || value === HIDDEN || isSealed(value)) return undefined
  if (value.length < MAX_ENTRY && MODULES.includes(ENTRY.exec(value)?.[1] ?? '')) return undefined
  const message =
    'Write out one entry for PlainLoginModule, ScramLoginModule or IAMLoginModule. Its password may be a reference.'
  return { rule: 'login-modules', message, lends: 'credentials' }
})

const overrides = eachKey((key, value, { name, rights }) => {
  if (!/(^|\.)(producer|consumer|admin)\.override\./.test(key) || TUNING.test(key)) return undefined
  if (key !== 'consumer.override.group.id') {
    const message = 'Only tuning may be overridden, such as batch.size or max.poll.records. Leave this to the worker.'
    return { rule: 'client-overrides', message, lends: 'credentials' }
  }
  const prefixes = rights?.topicPrefixes ?? []
  if (!rights || value === `connect-${name}` || prefixes.some((prefix) => value.startsWith(prefix))) return undefined
  const cure = prefixes.length > 0 ? `Start it with ${anyOf(prefixes)}, or leave it out.` : 'Leave it out.'
  return { rule: 'client-overrides', message: `This group may be someone else's. ${cure}` }
})

const providers = eachKey((key) =>
  /(^|\.)config\.providers(\.|$)/.test(key)
    ? {
        rule: 'config-providers',
        message: "A provider of the connector's own can read anything on the worker. Use the worker's providers.",
        lends: 'worker',
      }
    : undefined,
)

export const CLIENT_CHECKS: Check[] = [login, overrides, providers]
