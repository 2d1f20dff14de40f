import { isUnsafeTopic, type Hazard } from '@/prisma-free-state/errors'

const CURES: Record<Hazard['kind'], (topic: string) => string> = {
  policy: (topic) => `Or, to check first that nothing would be lost: patchbay topic compact ${topic} --config FILE`,
  partitions: (topic) => `To copy a registry: patchbay topic compact ${topic} --into CLUSTER --config FILE`,
}

/** Adds the command that cures each hazard of an unsafe topic. Any other error stays as it is. */
export function withCures(error: unknown): unknown {
  if (isUnsafeTopic(error))
    error.message = error.hazards.flatMap(({ topic, kind, message }) => [message, CURES[kind](topic)]).join('\n')
  return error
}
