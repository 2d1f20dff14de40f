import { randomInt } from 'node:crypto'
import getPort from 'get-port'

/** Above 10080, which browsers and `fetch` refuse to call. */
const [FIRST, BLOCK, BLOCKS] = [10_100, 2000, 11]
/** A port may stay unbound for a long while, so each Playwright worker has a block, and everything else the first. */
const start = FIRST + BLOCK * ((Number(process.env.TEST_PARALLEL_INDEX ?? -1) + 1) % BLOCKS)
let turn = randomInt(BLOCK)

function* inTurn() {
  for (let tried = 0; tried < BLOCK; tried++) yield start + (turn++ % BLOCK)
}

/** A free port below the range that the system hands to outgoing connections, so it stays free until it is used. */
export const freePort = () => getPort({ host: '127.0.0.1', port: inTurn() })
