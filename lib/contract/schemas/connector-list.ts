import { z } from 'zod'
import { countsBy, maybeText, tally } from '@/lib/contract/models/model'
import { connectorSchema, type Connector } from '@/lib/domain/connector/view'
import { trafficSummarySchema, type TrafficSummary } from './traffic'

export const FACETS = ['cluster', 'team', 'type', 'direction', 'sync', 'health', 'attention'] as const
export type Facet = (typeof FACETS)[number]

const SORT_COLUMNS = ['name', 'team', 'type', 'sync', 'health', 'changed', 'traffic'] as const
export type SortColumn = (typeof SORT_COLUMNS)[number]

/** A leading dash reverses the order. */
export const sortSchema = z.enum(SORT_COLUMNS.flatMap((column) => [column, `-${column}` as const]))
export type Sort = z.infer<typeof sortSchema>

export const splitSort = (sort: Sort = 'name'): { column: SortColumn; descending: boolean } => ({
  column: sort.replace('-', '') as SortColumn,
  descending: sort.startsWith('-'),
})

export const connectorPageSchema = z.object({
  items: z.array(connectorSchema.extend({ traffic: trafficSummarySchema })),
  total: z.int(),
  next: maybeText,
  counts: countsBy(FACETS, tally),
})
export type ConnectorPage = z.infer<typeof connectorPageSchema>

/** A page in the server. Traffic changes with every sample, so it stands beside the items, in their order. */
export interface Listing extends Omit<ConnectorPage, 'items'> {
  items: Connector[]
  traffic: TrafficSummary[]
}
