import { shareTurn } from './time'

type Piece = string | Uint8Array

/** A stream that asks for each piece only when its reader wants it, and shares the turn in between. */
export function streamOf(pieces: Iterable<Piece> | AsyncIterable<Piece>): ReadableStream<Uint8Array> {
  const iterator = Symbol.asyncIterator in pieces ? pieces[Symbol.asyncIterator]() : pieces[Symbol.iterator]()
  return new ReadableStream({
    async pull(controller) {
      await shareTurn()
      const next = await iterator.next()
      if (next.done) controller.close()
      else controller.enqueue(typeof next.value === 'string' ? Buffer.from(next.value) : next.value)
    },
    cancel: async () => void (await iterator.return?.()),
  })
}
