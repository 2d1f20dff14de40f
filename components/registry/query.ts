import { z } from 'zod'
import { urlOf } from '@/lib/contract/client'
import { pathWith } from '@/lib/contract/paths'
import { connectorRoutes } from '@/lib/contract/routes/connectors'
import { sortSchema } from '@/lib/contract/schemas/connector-list'
import { HEALTHS, SYNCS } from '@/lib/domain/connector/view'

const text = z.string().optional().catch(undefined)

/** A parameter that makes no sense is dropped: an old or mistyped link still shows the registry. */
export const registryQuerySchema = z.object({
  q: text,
  cluster: text,
  team: text,
  type: text,
  direction: z.enum(['source', 'sink']).optional().catch(undefined),
  sync: z.enum(SYNCS).optional().catch(undefined),
  health: z.enum(HEALTHS).optional().catch(undefined),
  attention: z.literal('true').optional().catch(undefined),
  sort: sortSchema.optional().catch(undefined),
  cursor: text,
})
export type RegistryQuery = z.infer<typeof registryQuerySchema>

export const isFiltered = ({ cursor, sort, ...filters }: RegistryQuery): boolean =>
  Object.values(filters).some((value) => value !== undefined)

export const registryPath = (query: RegistryQuery): string => pathWith('/registry', query)

export const csvPath = ({ cursor, ...query }: RegistryQuery): string =>
  urlOf(connectorRoutes.searchConnectors, { query: { ...query, format: 'csv' } })
