import { StoreError } from '@/prisma-free-state/errors'
import { alterConfigs, altersIncrementally, type AlterResult } from '@/prisma-free-state/kafkajs/alter-configs'
import { CONFIG_REFUSALS, throwIfFailed } from '@/prisma-free-state/kafkajs/error-codes'
import type { Session } from '@/prisma-free-state/kafkajs/session'
import { TopicClient } from '@/prisma-free-state/kafkajs/topic-client'
import type { StoreOptions } from '@/prisma-free-state/options'
import { configsOf } from './describe'
import type { TopicDescription } from './types'
import { withSession } from './with-session'

type Configs = Record<string, string>
type Current = TopicDescription['configs']

/** The codes do not tell a refused name from a refused value. A refusal that is not recognised stays an error. */
const NAME_REFUSED =
  /unknown (topic )?config|unsupported|not supported|is disallowed|cannot be (altered|changed|modified)/i

export function unsupportedConfigs(
  options: StoreOptions,
  topic: string,
  configs: Configs,
  signal: AbortSignal,
): Promise<string[]> {
  return withSession(options, signal, `Kafka did not check the settings for ${topic}`, async (session) => {
    const { current, alter } = await open(session, topic)
    const unsupported: string[] = []
    for (const [name, value] of Object.entries(configs)) {
      const result = current[name]?.readOnly === false ? await alter({ [name]: value }, true) : undefined
      if (!result || refusesName(result)) unsupported.push(name)
      else throwIfRefused(result, topic, { [name]: value })
    }
    return unsupported
  })
}

export function configureTopic(
  options: StoreOptions,
  topic: string,
  configs: Configs,
  signal: AbortSignal,
): Promise<void> {
  return withSession(options, signal, `Kafka did not confirm the new settings of ${topic}`, async (session) => {
    const { alter } = await open(session, topic)
    throwIfRefused(await alter(configs, false), topic, configs)
  })
}

export const refusesName = ({ errorCode, message }: AlterResult): boolean =>
  CONFIG_REFUSALS.includes(errorCode) && NAME_REFUSED.test(message ?? '')

/** All that a broker must be sent if it resets whatever is left out. */
export function withOverrides(current: Current, changes: Configs): Configs {
  const all = { ...changes }
  for (const [name, setting] of Object.entries(current)) {
    if (!setting?.override || name in changes) continue
    if (setting.value === null)
      throw new StoreError('invalid-config', `This broker replaces all of a topic's settings, and hides ${name}.`)
    all[name] = setting.value
  }
  return all
}

async function open(
  session: Session,
  topic: string,
): Promise<{ current: Current; alter(changes: Configs, validateOnly: boolean): Promise<AlterResult> }> {
  const { broker } = (await TopicClient.open(session, topic)).leaders[0]!
  const current = await configsOf(session, topic)
  return {
    current,
    alter: (changes, validateOnly) =>
      alterConfigs(
        broker,
        topic,
        altersIncrementally(broker) ? changes : withOverrides(current, changes),
        validateOnly,
      ),
  }
}

function throwIfRefused({ errorCode, message }: AlterResult, topic: string, configs: Configs): void {
  if (!CONFIG_REFUSALS.includes(errorCode)) return throwIfFailed(errorCode)
  const asked = Object.entries(configs).map(([name, value]) => `${name}=${value}`)
  throw new StoreError(
    'invalid-config',
    `Kafka refuses ${asked.join(', ')} for ${topic}: ${message ?? 'no reason given'}`,
  )
}
