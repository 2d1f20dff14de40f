import { QueryObserver } from '@tanstack/react-query'
import { afterEach, expect, test, vi } from 'vitest'
import { createQueryClient } from './use-api'

afterEach(() => vi.useRealTimers())

test('a list that is left and opened again at once never shows its earlier answer', async () => {
  vi.useFakeTimers()
  let letters = ['marked meanwhile', 'open']
  const list = (cause: string) => ({ queryKey: [cause], queryFn: async () => letters })
  const observer = new QueryObserver(createQueryClient(), list('all'))
  const shown: unknown[] = []
  const leave = observer.subscribe(({ data }) => data && shown.push(data))
  await vi.advanceTimersByTimeAsync(1)
  observer.setOptions(list('one'))
  await vi.advanceTimersByTimeAsync(1)

  letters = ['open']
  shown.length = 0
  observer.setOptions(list('all'))
  await vi.advanceTimersByTimeAsync(1)
  leave()
  expect(shown).toEqual([['open']])
})
