import pLimit from 'p-limit'
import type { Logger } from 'pino'
import { kameletSecretKeys } from '@/lib/domain/catalog/checks/kamelet'
import { catalogSecretKeys } from '@/lib/domain/catalog/secret-keys'
import type { Config } from '@/lib/domain/connector/config'
import { keysMatching } from '@/lib/domain/patterns/glob'
import { pluginsNamedIn, resolvePlugin, type KeyDefinition, type Plugin } from '@/lib/domain/plugins/plugin'
import { compareVersions, pinIn, resolveVersion } from '@/lib/domain/plugins/plugin-version'
import type { Marks } from '@/lib/domain/secrets/marks'
import { findSecrets, isSealed } from '@/lib/domain/secrets/secrets'
import type { ConnectClient } from './client'
import { isBreakage, isConnectError } from './errors'
import { PluginClasses } from './plugin-classes'

/** A class that is not in the list is looked for again, but no more often than this. */
const RELIST_MS = 2000

const listedSecrets = (config: Config): string[] => [...catalogSecretKeys(config), ...kameletSecretKeys(config)]

const idOf = (className: string, olderVersion?: string): string =>
  olderVersion === undefined ? className : `${className} ${olderVersion}`

/** Why Connect will not give a definition, if it has answered so. The call holds no config, so its words hold no secret. */
function faultOf(className: string, error: unknown): string | undefined {
  // Jetty answers for a class that cannot be linked, and not in Connect's JSON.
  if (!isConnectError(error) || !((error.code === 'unreachable' && error.status === 500) || isBreakage(error))) return
  if (error.status === 404 && /^(HTTP 404 )?Not Found$/i.test(error.detail))
    return 'This Kafka Connect is older than 3.2, and cannot tell which settings of a plugin are secret. Ask the platform team to upgrade it.'
  const said = error.detail.split('\n')[0]!.slice(0, 300) || `HTTP ${error.status}`
  return `Kafka Connect cannot load the definition of ${className} (${said}). Ask the platform team to check the plugin's files and the worker's log.`
}

/**
 * A cluster's plugins and their definitions, in memory. What was once loaded stays at hand while Connect is down, so
 * that forms still open and secrets can still be told from other values.
 */
export class Plugins {
  /** Null until Connect has answered once. */
  list: Plugin[] | null = null
  /** Grows whenever more is known, which may change what counts as secret. */
  generation = 0
  readonly classes: PluginClasses

  private listedAt = 0
  private listing?: Promise<void>
  private readonly definitions = new Map<string, KeyDefinition[]>()
  private readonly faults = new Map<string, string>()
  private readonly loading = new Map<string, Promise<void>>()

  constructor(
    private readonly connect: ConnectClient,
    private readonly log: Logger,
    /** The settings' `secretKeyPatterns`. */
    private readonly keyPatterns: readonly string[],
  ) {
    this.classes = new PluginClasses(connect, () => this.generation++)
  }

  find(className: string): Plugin | undefined {
    return resolvePlugin(this.list ?? [], className)
  }

  /** The installed versions, oldest first. */
  versions(className: string): string[] {
    const name = this.find(className)?.class
    const versions = (this.list ?? []).flatMap((plugin) => (plugin.class === name ? (plugin.version ?? []) : []))
    return [...new Set(versions)].sort(compareVersions)
  }

  /** The version that a pin selects, unless that is the newest, or none. */
  olderVersion(className: string, pin: string | undefined): string | undefined {
    if (pin === undefined) return undefined
    const versions = this.versions(className)
    const version = resolveVersion(versions, pin)
    return version === versions.at(-1) ? undefined : version
  }

  /** The definition of the version that the pin selects, or else of the newest version. */
  definition(className: string, pin?: string): KeyDefinition[] | undefined {
    const plugin = this.find(className)
    return plugin && this.definitions.get(idOf(plugin.class, this.olderVersion(className, pin)))
  }

  /** Why there is no such definition, if Connect has said. */
  fault(className: string, pin?: string): string | undefined {
    const plugin = this.find(className)
    return plugin && this.faults.get(idOf(plugin.class, this.olderVersion(className, pin)))
  }

  /** Loads the list, every definition that is missing, and the classes that cards need. Never throws. */
  async loadAll(): Promise<void> {
    await this.relist()
    const limit = pLimit(4)
    await Promise.all(
      (this.list ?? []).flatMap((plugin) => [
        this.classes.load(plugin.class),
        limit(() => this.load(plugin, plugin.version ?? undefined)),
      ]),
    )
  }

  /** Loads what is missing to check this config. Never throws. */
  async ensure(config: Config): Promise<void> {
    const named = pluginsNamedIn(config).map(({ className, prefix }) => ({ className, pin: pinIn(config, prefix) }))
    const mayRelist = !this.list || Date.now() - this.listedAt > RELIST_MS
    const isListed = ({ className, pin }: (typeof named)[number]): boolean =>
      Boolean(pin === undefined ? this.find(className) : resolveVersion(this.versions(className), pin))
    if (mayRelist && !named.every(isListed)) await this.relist()
    await Promise.all(
      named.map(({ className, pin }) => {
        const plugin = this.find(className)
        return plugin && this.load(plugin, pin)
      }),
    )
  }

  /**
   * The keys that the config's plugins, the catalog or the settings call secret. Undefined if the connector's definition is not at
   * hand, or that of an installed transform or converter which it names.
   */
  declaredSecrets(config: Config): Set<string> | undefined {
    const keys = new Set([...listedSecrets(config), ...keysMatching(config, this.keyPatterns)])
    for (const { prefix, className } of pluginsNamedIn(config)) {
      const definition = this.definition(className, pinIn(config, prefix))
      if (!definition && (prefix === '' || this.find(className))) return undefined
      // What the newest version calls secret is so in an older one too.
      const newest = this.definition(className) ?? []
      for (const { name, type } of definition === newest ? newest : [...newest, ...(definition ?? [])])
        if (type === 'PASSWORD') keys.add(prefix + name)
    }
    return keys
  }

  /** The keys that hold literal secrets, sealed or not. Without a definition, nearly all count. */
  secretKeys(config: Config, marks: Marks = []): Set<string> {
    return findSecrets(config, this.declaredSecrets(config), [...marks, ...keysMatching(config, this.keyPatterns)])
  }

  /** The secret keys, with no guessing. It is for a config that was sealed while its definition was known. */
  knownSecretKeys(config: Config, marks: Marks = []): Set<string> {
    const declared = this.declaredSecrets(config) ?? new Set(listedSecrets(config))
    return findSecrets(config, declared, [...marks, ...keysMatching(config, this.keyPatterns)])
  }

  /** The secret keys whose values a stored config holds in clear. */
  unsealedKeys(config: Config, marks: Marks = []): string[] {
    return [...this.knownSecretKeys(config, marks)].filter((key) => !isSealed(config[key]!))
  }

  relist(): Promise<void> {
    return (this.listing ??= this.connect
      .plugins()
      .then((list) => {
        if (JSON.stringify(list) === JSON.stringify(this.list)) return
        // An upgraded plugin may have other keys.
        const idsOf = (all: Plugin[]): Set<string> => new Set(all.map((each) => `${each.class} ${each.version}`))
        const [before, after] = [idsOf(this.list ?? []), idsOf(list)]
        for (const plugin of [...(this.list ?? []), ...list]) {
          const id = `${plugin.class} ${plugin.version}`
          if (!before.has(id) || !after.has(id)) this.definitions.delete(plugin.class)
        }
        this.list = list
        this.classes.expire()
        this.generation++
      })
      .catch((error: Error) => this.log.debug({ reason: error.message }, 'could not list plugins'))
      .finally(() => {
        this.listedAt = Date.now()
        this.listing = undefined
      }))
  }

  private async load({ class: className }: Plugin, pin?: string): Promise<void> {
    const version = this.olderVersion(className, pin)
    const id = idOf(className, version)
    if (this.definitions.has(id)) return
    if (!this.loading.has(id)) {
      const loaded = this.connect
        .pluginDefinition(className, version)
        .then((definition) => {
          this.definitions.set(id, definition)
          this.faults.delete(id)
          this.generation++
        })
        .catch((error: Error) => {
          const fault = faultOf(className, error)
          const isNew = fault !== undefined && !this.faults.has(id)
          this.log[isNew ? 'warn' : 'debug'](
            { className, reason: fault ?? error.message },
            'could not load a definition',
          )
          if (fault) this.faults.set(id, fault)
          if (isNew) this.generation++
        })
        .finally(() => this.loading.delete(id))
      this.loading.set(id, loaded)
    }
    await this.loading.get(id)
  }
}
