import { expect, test } from 'vitest'
import { scrubJson } from '@/lib/domain/secrets/scrub-offsets'
import { replaceAll, resolveEdits, withoutUnchanged } from './resolve-edits'

const stored = { partition: '{"b":1,"a":2}', offset: '{"url":"ftp://me:pw@host/in?k=v","lsn":9007199254740993}' }
const source = { kind: 'source' as const, byId: new Map([['x', stored]]), secrets: [] }

test('a hidden field that comes back as shown keeps its value, and numbers keep their digits', async () => {
  const shown = scrubJson(stored.offset, [])
  expect(shown).toBe('{"url":"ftp://[hidden]@host/in?[hidden]","lsn":9007199254740993}')
  expect(await resolveEdits([{ id: 'x', offset: shown.replace('993', '995') }], source)).toEqual([
    { ...stored, offset: stored.offset.replace('993', '995') },
  ])
  await expect(resolveEdits([{ id: 'x', offset: shown.replace('host', 'other') }], source)).rejects.toThrow(
    'as it is shown',
  )
})

test('a partition is the same in any order of keys, and is sent as Connect gave it', async () => {
  const edit = { partition: '{"a": 2, "b": 1}', offset: null }
  expect(await resolveEdits([edit], source)).toEqual([{ ...stored, offset: null }])
  await expect(resolveEdits([edit, { id: 'x', offset: null }], source)).rejects.toThrow('twice')
})

test.each(['-1', '1.5', '"7"', '9223372036854775808'])('a sink refuses the offset %s', async (position) => {
  const edit = { partition: '{"kafka_topic":"t","kafka_partition":0}', offset: `{"kafka_offset":${position}}` }
  await expect(resolveEdits([edit], { ...source, kind: 'sink' })).rejects.toThrow('whole number')
})

test('putting offsets back resets a partition that has appeared since', async () => {
  const current = [stored, { partition: '{"a":3}', offset: '{"n":1}' }]
  expect(await withoutUnchanged(current, await replaceAll(current, [stored]))).toEqual([
    { partition: '{"a":3}', offset: null },
  ])
})
