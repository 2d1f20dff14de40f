import { z } from 'zod'
import { withQuery } from '@/lib/connector/paths'
import { HEALTHS, SYNCS } from '@/lib/connector/view'

const text = z.string().optional().catch(undefined)

/** A parameter that makes no sense is dropped: an old or mistyped link still shows the registry. */
export const registryQuerySchema = z.object({
  q: text,
  cluster: text,
  team: text,
  sync: z.enum(SYNCS).optional().catch(undefined),
  health: z.enum(HEALTHS).optional().catch(undefined),
  cursor: text,
})
export type RegistryQuery = z.infer<typeof registryQuerySchema>

export const isFiltered = ({ cursor, ...filters }: RegistryQuery): boolean =>
  Object.values(filters).some((value) => value !== undefined)

export const registryPath = (query: RegistryQuery): string =>
  withQuery('/registry', '', Object.fromEntries(Object.entries(query).map(([key, value]) => [key, value ?? null])))
