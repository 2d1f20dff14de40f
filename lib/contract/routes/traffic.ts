import { model } from '@/lib/contract/models/model'
import { CONNECTOR, ok, type Routes } from '@/lib/contract/route'
import { trafficViewSchema } from '@/lib/contract/schemas/traffic'

const traffic = model('Traffic', "How a connector's records move. Null means unknown.", trafficViewSchema, {
  perSecond:
    "From the ends of a source's topics, which any producer and transaction markers move too, or from a sink's commits.",
  lastRecordAt: 'When a record last moved.',
  deadLetters: 'How many are not dealt with.',
  deadLettersUpperBound: '`deadLetters` may include repeats and the records of other sinks.',
  problem: 'Why `perSecond` is null.',
  topics: 'The 100 busiest of `topicCount`.',
  sharedWith: "Up to 10 of the `sharedWithCount` other connectors that write a source's topics.",
  samples: 'The last half hour, oldest first.',
})

export const trafficRoutes = {
  getTraffic: {
    method: 'GET',
    path: `${CONNECTOR}/traffic`,
    summary: "Read a connector's traffic",
    who: 'anyone',
    answers: ok('The latest measurement, and those before it.', traffic),
    problems: { 404: 'There is no such connector.' },
  },
} as const satisfies Routes
