import type { Plugins } from '@/lib/adapters/connect/plugins'
import { findHazards } from '@/lib/domain/catalog/hazards/hazards'
import { connectorClass, type Config } from '@/lib/domain/connector/config'
import type { Hazard } from '@/lib/domain/connector/hazard'
import { pinIn, resolveVersion } from '@/lib/domain/plugins/plugin-version'

/** The hazards of an opened config, on the version of its plugin that a cluster would run. */
export const configHazards = (plugins: Plugins, config: Config): Hazard[] =>
  findHazards(config, resolveVersion(plugins.versions(connectorClass(config)), pinIn(config, '')))
