import { expect, test } from 'vitest'
import { MemoryBudget } from './memory-budget'

const MIB = 1024 * 1024

test("a request's share counts against its caller and against all, until it is released", () => {
  const first = new MemoryBudget('caller')
  first.take(60 * MIB)
  expect(() => new MemoryBudget('caller').take(10 * MIB)).toThrow('You have too many')
  expect(() => new MemoryBudget('other').take(40 * MIB)).toThrow('Too many large')
  first.release()
  expect(() => new MemoryBudget('caller').take(60 * MIB)).not.toThrow()
})
