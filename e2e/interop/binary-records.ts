import { execFile } from 'node:child_process'
import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'

/** Every byte once, which no text encoding leaves intact. */
export const BINARY = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte))

/** What a URI or an encoding would change. */
export const TEXT = 'a+b 100% %41 c&d=e ?f #g é€😀\nsecond line'

/** Records as bytes, where the `kcat` fixture deals in text. A null value is a tombstone. */
export function binaryRecords(brokers: string[]) {
  function kcat(args: string[], input = '') {
    const options = { encoding: 'buffer', maxBuffer: 2 ** 29, timeout: 120_000 } as const
    const running = promisify(execFile)('kcat', ['-b', brokers.join(), ...args], options)
    running.child.stdin?.on('error', () => {}).end(input)
    return running
  }

  /** Writes the values in order, under one key. */
  async function produce(topic: string, values: (Buffer | string | null)[], key = 'k') {
    const dir = await mkdtemp(join(tmpdir(), 'patchbay-record-'))
    try {
      for (const value of values) {
        if (value === null) await kcat(['-P', '-t', topic, '-Z', '-K', '\x1f'], `${key}\x1f\n`)
        else {
          // Only a file is sent whole, whatever bytes it holds.
          await writeFile(join(dir, 'value'), value)
          await kcat(['-P', '-t', topic, '-k', key, join(dir, 'value')])
        }
      }
    } finally {
      await rm(dir, { recursive: true })
    }
  }

  /** Every value, oldest first. */
  async function read(topic: string) {
    const whole = ['-o', 'beginning', '-e', '-q', '-X', 'fetch.wait.max.ms=10']
    const { stdout } = await kcat(['-C', '-t', topic, ...whole, '-f', '%R%s'])
    const values: (Buffer | null)[] = []
    for (let at = 0; at < stdout.length;) {
      const length = stdout.readInt32BE(at)
      at += 4
      values.push(length < 0 ? null : stdout.subarray(at, (at += length)))
    }
    return values
  }

  return {
    produce,
    read,
    texts: async (topic: string) => (await read(topic)).map((value) => value?.toString() ?? null),
  }
}

export type BinaryRecords = ReturnType<typeof binaryRecords>
