import { randomInt } from 'node:crypto'
import getPort from 'get-port'

/** A free port below the range that the system hands to outgoing connections, so it stays free until it is used. */
export const freePort = () =>
  getPort({ host: '127.0.0.1', port: Array.from({ length: 50 }, () => randomInt(10_000, 32_000)) })
