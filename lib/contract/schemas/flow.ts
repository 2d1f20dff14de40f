import { z } from 'zod'
import { maybeText, text, texts } from '@/lib/contract/models/model'
import { withQuery } from '@/lib/contract/paths'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { HEALTHS } from '@/lib/domain/connector/view'
import { topicRateSchema } from './traffic'

/** A connector in a flow picture. A topic is a name or, where no topic fits yet, a pattern. */
export const flowConnectorSchema = z.object({
  cluster: text,
  name: text,
  team: maybeText,
  direction: z.enum(['source', 'sink']),
  health: z.enum(HEALTHS),
  warning: maybeText.optional(),
  reportedState: maybeText.optional(),
  neighbour: z.boolean(),
  reads: texts,
  writes: texts,
  moreTopics: z.int(),
  perSecond: z.number().nullable(),
  /** Its rate on each drawn topic that holds its records. */
  rates: z.array(topicRateSchema),
})
export type FlowConnector = z.infer<typeof flowConnectorSchema>

export const flowSchema = z.object({ connectors: z.array(flowConnectorSchema), notes: texts })
export type Flow = z.infer<typeof flowSchema>

export const connectorFlowPath = ({ cluster, name }: ConnectorKey): string =>
  withQuery('/flow', '', { cluster, connector: name })
