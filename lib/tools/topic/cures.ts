import { shellWord } from '@/lib/base/text'
import { isUnsafeTopic, type TopicDefect } from '@/prisma-free-state/errors'

const CURES: Record<TopicDefect['kind'], (command: string) => string> = {
  policy: (command) => `Or, to check first that nothing would be lost: ${command}`,
  partitions: (command) => `To copy a registry: ${command} --into CLUSTER`,
}

/** Adds the command that cures each defect of an unsafe topic. Any other error stays as it is. */
export function withCures(error: unknown, settingsFile: string): unknown {
  const commandFor = (topic: string): string => `patchbay topic compact ${topic} --config ${shellWord(settingsFile)}`
  if (isUnsafeTopic(error)) {
    const lines = error.defects.flatMap(({ topic, kind, message }) => [message, CURES[kind](commandFor(topic))])
    error.message = lines.join('\n')
  }
  return error
}
