import { execFile } from 'node:child_process'
import { promisify } from 'node:util'

const KEY_END = '\x1f'
const RECORD_END = '\x1e'

export interface KcatRecord {
  offset: number
  key: string | null
  value: string | null
  headers: Record<string, string>
}

interface ProduceOptions {
  headers?: Record<string, string>
  /** Further arguments, such as `['-z', 'zstd']`. */
  args?: string[]
}

/** Kafka through `kcat`, which shares no code with Patchbay. */
export function kcatClient(brokers: string[]) {
  async function run(args: string[], input = '') {
    const running = promisify(execFile)('kcat', ['-b', brokers.join(), ...args], {
      maxBuffer: 2 ** 29,
      timeout: 120_000,
    })
    running.child.stdin?.on('error', () => {}).end(input)
    return (await running).stdout
  }

  /** A value that is not a string is sent as JSON; null, or an empty string, is a tombstone. */
  async function produceAll(
    topic: string,
    records: [string, unknown][],
    { headers = {}, args = [] }: ProduceOptions = {},
  ) {
    const encode = (value: unknown) => (value === null ? '' : typeof value === 'string' ? value : JSON.stringify(value))
    const headerArgs = Object.entries(headers).flatMap(([name, value]) => ['-H', `${name}=${value}`])
    await run(
      ['-P', '-t', topic, '-Z', '-K', KEY_END, '-D', RECORD_END, ...headerArgs, ...args],
      records.map(([key, value]) => key + KEY_END + encode(value) + RECORD_END).join(''),
    )
  }

  /** Every committed record, oldest first. A topic that does not exist has none. */
  async function read(topic: string, isolation = 'read_committed'): Promise<KcatRecord[]> {
    const settings = ['-X', `isolation.level=${isolation}`, '-X', 'fetch.wait.max.ms=10']
    const output = await run(['-C', '-t', topic, '-o', 'beginning', '-e', '-q', '-J', ...settings]).catch((error) => {
      if (/Unknown topic/.test(error.stderr)) return ''
      throw error
    })
    return output.split('\n').filter(Boolean).map(parseRecord)
  }

  return {
    run,
    read,
    produceAll,
    produce: (topic: string, key: string, value: unknown, options?: ProduceOptions) =>
      produceAll(topic, [[key, value]], options),
    tombstone: (topic: string, key: string) => produceAll(topic, [[key, null]]),
    /** A key's last record, which may be a tombstone. */
    last: async (topic: string, key: string) => (await read(topic)).findLast((record) => record.key === key),
    /** The last value of every key that is not deleted. */
    async table(topic: string) {
      const table = new Map<string, string>()
      for (const { key, value } of await read(topic)) {
        if (key === null) continue
        if (value === null) table.delete(key)
        else table.set(key, value)
      }
      return table
    },
  }
}

function parseRecord(line: string): KcatRecord {
  const { offset, key, payload, headers: flat = [] } = JSON.parse(line)
  const headers: Record<string, string> = {}
  for (let index = 0; index < flat.length; index += 2) headers[flat[index]] = flat[index + 1]
  return { offset, key, value: payload, headers }
}

export type Kcat = ReturnType<typeof kcatClient>
