import type { Deployment } from './deployment'

/** The lines of a deployment's logs that have this message, parsed. */
export const logLines = (patchbay: Deployment, message: string) =>
  patchbay
    .logs()
    .split('\n')
    .filter((line) => line.includes(`"msg":${JSON.stringify(message)}`))
    .map((line) => JSON.parse(line))
