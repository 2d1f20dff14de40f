import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { stringify } from 'yaml'
import { decodeControl } from '@/lib/adapters/records/control'
import { Keyring } from '@/lib/adapters/records/keyring'
import { registryDecoder } from '@/lib/adapters/records/registry'
import { decodeStatus } from '@/lib/adapters/records/status'
import { FormatError } from '@/lib/domain/formats/notes'
import { parseYaml } from '@/lib/domain/formats/parse-yaml'
import { readConnectors } from '@/lib/domain/formats/read'
import { matchesGlob } from '@/lib/domain/patterns/glob'
import { examplesOf, patternsIn, readRegex, replace, startsOf } from '@/lib/domain/patterns/java-regex'
import { EventLog } from '@/lib/services/history/event-log'
import { decodeBatches, decodeBatchesWith, readBinaryRecord } from '@/prisma-free-state/kafkajs/decode-batches'
import { toLogRecord } from '@/prisma-free-state/kafkajs/raw-record'
import { RecordBatch } from '@/prisma-free-state/kafkajs/record-batch'
import { parseBody } from './http/parse-body'

/** Each parser of ours gets damaged input, and may only answer or refuse. One that stalls hits the test's timeout. */

const RUN = {
  seed: Number(process.env.FUZZ_SEED ?? 1),
  numRuns: Number(process.env.FUZZ_RUNS ?? 1500),
  endOnFailure: true,
}

const madeOf = (pieces: string[], maxLength = 30) =>
  fc.array(fc.constantFrom(...pieces), { maxLength, size: 'max' }).map((all) => all.join(''))

/** The text with a few stretches replaced by pieces. */
const damaged = (texts: fc.Arbitrary<string>, pieces: string[]) =>
  fc
    .tuple(texts, fc.array(fc.tuple(fc.noBias(fc.nat()), fc.nat(6), madeOf(pieces, 3)), { maxLength: 4 }))
    .map(([text, edits]) =>
      edits.reduce((all, [place, length, piece]) => {
        const at = place % (all.length + 1)
        return all.slice(0, at) + piece + all.slice(at + length)
      }, text),
    )

/** Null where it refuses. */
function unlessRefused<Result>(read: () => Result): Result | null {
  try {
    return read()
  } catch (error) {
    if (error instanceof FormatError) return null
    throw error
  }
}

test('a damaged record batch is read, or is an error, and gives no more records than it has bytes', () => {
  const batch = new RecordBatch('out', 0)
  for (const text of ['a', 'bb', ''])
    batch.add({
      ...{ key: Buffer.from(text), value: Buffer.from(text.repeat(9)), timestamp: 1 },
      ...{ headerCount: 0, headers: Buffer.alloc(0), addedHeaders: [['name', text]] },
    })
  const whole = batch.encode({ transactionalId: 'id', producerId: '7', producerEpoch: 1 }, 0)
  const byte = fc.oneof(fc.nat(255), fc.constantFrom(0, 1, 0x7f, 0x80, 0xff))
  const edits = fc.array(fc.tuple(fc.noBias(fc.nat(whole.length * 2 - 1)), byte), { minLength: 1, maxLength: 6 })
  fc.assert(
    fc.property(edits, (all) => {
      const batches = Buffer.concat([whole, whole])
      for (const [at, value] of all) batches[at] = value
      const fetched = { partition: 0, highWatermark: 0, aborted: [], batches }
      for (const read of [
        () => decodeBatches(fetched, 0).records.map(toLogRecord),
        () => decodeBatchesWith(readBinaryRecord, fetched, 0).records,
      ]) {
        let count = 0
        try {
          count = read().length
        } catch (error) {
          expect(error).not.toBeInstanceOf(TypeError)
        }
        expect(count).toBeLessThan(batches.length)
      }
    }),
    RUN,
  )
})

const SIGNS = [...'{}[]()<>"\'`\\$#&|;:,=-*!?%@ \t\n\r\0', '\u00a0', '\ud800', '__proto__', 'null', '1e999', '\\u00']
const CONFIG = '{"name":"a","config":{"connector.class":"X","n":1}}'

test('a damaged shell command or file is read, or refused with a cause', () => {
  const files = fc.constantFrom(
    `curl -X POST -H 'Content-Type: application/json' \\\n  -d '${CONFIG}' http://localhost:8083/connectors`,
    `URL=x\ncat <<EOF | curl --json @- "$URL/connectors"\n${CONFIG}\nEOF\n`,
    `echo $'${CONFIG}' | curl -XPUT --data-binary @- localhost/connectors/a/config && echo "$(date)"`,
    'kind: KafkaConnector\nmetadata: &m\n  name: a\nspec:\n  class: X\n  config:\n    <<: *m\n    k: |\n      v\n',
    'name=a\nconnector.class=X\nlong=a\\\n  b\n',
    CONFIG,
  )
  const pieces = [...SIGNS, '<<', '<<-EOF', '$(', '${', "$'", '\\\n', 'curl ', ' -d ', '---\n', '- ', '&m', '*m']
  fc.assert(
    fc.property(damaged(files, pieces), (text) => {
      expect(unlessRefused(() => readConnectors(text))?.connectors.length).not.toBe(0)
    }),
    RUN,
  )
})

test('YAML reads the same, however early its items are converted', () => {
  const documents = fc.array(fc.jsonValue({ maxDepth: 3 }), { minLength: 1, maxLength: 3 }).map((values) => {
    const shared = { values }
    return values.map((value) => `${stringify({ shared, list: [value, shared] })}# note\n`).join('---\n')
  })
  fc.assert(
    fc.property(documents, fc.integer({ min: 1, max: 9 }), (text, every) => {
      expect(unlessRefused(() => parseYaml(text, every))).toEqual(unlessRefused(() => parseYaml(text)))
    }),
    { ...RUN, numRuns: RUN.numRuns / 5 },
  )
})

test("a request's body is JSON exactly where JSON.parse says so", async () => {
  const outcome = (parse: () => Promise<unknown>) =>
    parse().catch((error) => (error instanceof SyntaxError ? 'refused' : Promise.reject(error)))
  await fc.assert(
    fc.asyncProperty(damaged(fc.json({ maxDepth: 3 }), [...SIGNS, '//', '/*', '01', '.5']), async (text) => {
      const ours = await outcome(async () => (await parseBody(text, () => {})).value)
      expect(ours).toEqual(await outcome(async () => JSON.parse(text)))
    }),
    RUN,
  )
})

test('any pattern is followed through a router, or is not read', () => {
  const pieces = [...'ab.|()*+?^$,-', '(?:', '(?i)', '(?<n>', '[^a]', '[a-', ']', '\\w', '\\b', '\\Q', '\\E', '\\']
  const counts = ['{2}', '{0,3}', '{30,}', '{40}', '{1000}', '(a{40})', '(.*)', '(a|b)']
  const [patterns, names] = [madeOf([...pieces, ...counts], 10), madeOf([...'ab.-'], 40)]
  fc.assert(
    fc.property(patterns, names, fc.boolean(), madeOf([...'$1\\a', '${n}'], 4), (pattern, text, open, replacement) => {
      const regex = readRegex(pattern)
      replace({ text, open }, regex, replacement)
      patternsIn(pattern)
      matchesGlob(text, pattern)
      if (regex) examplesOf(regex.root)
      if (text && regex?.matches(text))
        expect(startsOf(pattern).some((start) => text.startsWith(start.text))).toBe(true)
    }),
    { ...RUN, numRuns: RUN.numRuns * 3 },
  )
})

test('a damaged record of any of our topics never stops its replay', () => {
  const keyring = new Keyring(['cGF0Y2hiYXktZm9ybWF0LTEtZml4dHVyZS1rZXktMDA='])
  const lines = ['dev.connectors', 'status', 'control', 'history'].flatMap((topic) =>
    readFileSync(new URL(`../adapters/records/fixtures/format-1/${topic}.jsonl`, import.meta.url), 'utf8')
      .trim()
      .split('\n'),
  )
  const records = fc.constantFrom(...lines.map((line) => JSON.parse(line))).chain(({ key, value, headers }) => {
    const bytesOf = (text: string) => damaged(fc.constant(text), SIGNS).map((each) => Buffer.from(each))
    return fc.record({
      key: fc.oneof(fc.constant(key), damaged(fc.constant(key ?? ''), SIGNS)),
      value: fc.option(bytesOf(value ?? '')),
      headers: fc.record(
        Object.fromEntries(Object.entries<string>(headers).map(([name, text]) => [name, bytesOf(text)])),
      ),
    })
  })
  const log = new EventLog(Infinity)
  const readers = [registryDecoder({ cluster: 'dev', keyring }), decodeStatus, decodeControl, log.record.bind(log)]
  fc.assert(
    fc.property(records, (record) => {
      for (const read of readers)
        expect(() => read({ ...record, key: record.key ?? '', partition: 0, offset: 1, timestamp: 1 })).not.toThrow()
    }),
    RUN,
  )
})
