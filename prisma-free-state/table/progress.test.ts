import { expect, test } from 'vitest'
import { Progress } from './progress'

test('a reading is stuck after each 30 s of a stall before the end, and never at the end', () => {
  const progress = new Progress(null)
  const stuckAt = (...seconds: number[]) => seconds.filter((each) => progress.becameStuck(1000 * each))
  progress.moveTo(0, 5)
  progress.noteEnd(0, 5)
  expect(stuckAt(0, 100)).toEqual([])
  progress.noteEnd(0, 9)
  expect(stuckAt(101, 130, 131, 160, 161)).toEqual([131, 161])
  progress.moveTo(0, 7)
  expect(stuckAt(201, 230, 231)).toEqual([231])
})
