import { setImmediate as nextTurn } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { limitRead } from './read-limit'

test("a caller's ninth read waits for an answer to be sent, the 509th is refused, and others are served", async () => {
  const send: (() => void)[] = []
  let started = 0
  const read = (id: string) => limitRead({ id }, new Promise((resolve) => send.push(resolve)), async () => ++started)
  const reads = Array.from({ length: 508 }, () => read('eager'))
  await expect(read('eager')).rejects.toThrow('500 reads waiting')
  await nextTurn()
  expect(started).toBe(8)
  expect(await read('other')).toBe(9)
  send[0]()
  expect(await reads[8]).toBe(10)
  for (const each of send) each()
  expect(await Promise.all(reads)).toHaveLength(508)
})

test('a read that fails frees its place', async () => {
  const fail = () => limitRead({ id: 'unlucky' }, Promise.resolve(), () => Promise.reject(new Error('No')))
  for (let read = 0; read < 10; read++) await expect(fail()).rejects.toThrow('No')
})
