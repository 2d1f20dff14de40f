import type { Plugins } from '@/lib/adapters/connect/plugins'
import type { Revision } from '@/lib/adapters/records/revision'
import { findHazards } from '@/lib/domain/catalog/hazards/hazards'
import { connectorClass, type Config } from '@/lib/domain/connector/config'
import type { Hazard } from '@/lib/domain/connector/hazard'
import { pinIn, resolveVersion } from '@/lib/domain/plugins/plugin-version'

/** The hazards of an opened config, on the version of its plugin that a cluster would run. */
export const configHazards = (plugins: Plugins, config: Config): Hazard[] =>
  findHazards(config, resolveVersion(plugins.versions(connectorClass(config)), pinIn(config, '')))

/** By a revision's stored config, which is replaced and never changed. */
const known = new WeakMap<Config, { generation: number; hazards: Hazard[] }>()

/** Looks at a revision once, and again only when the plugins change: a change of health costs nothing. */
export function revisionHazards(plugins: Plugins, { config: stored }: Revision, opened: Config): Hazard[] {
  const { generation } = plugins
  if (known.get(stored)?.generation !== generation)
    known.set(stored, { generation, hazards: configHazards(plugins, opened) })
  return known.get(stored)!.hazards
}
