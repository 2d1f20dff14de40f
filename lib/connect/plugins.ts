import pLimit from 'p-limit'
import type { Logger } from 'pino'
import { kameletSecretKeys } from '@/lib/catalog/check-kamelet'
import { catalogSecretKeys } from '@/lib/catalog/secret-keys'
import type { Config } from '@/lib/connector/config'
import { keysMatching } from '@/lib/connector/key-patterns'
import { pluginsNamedIn, resolvePlugin, type KeyDefinition, type Plugin } from '@/lib/connector/plugin'
import type { Marks } from '@/lib/connector/secret-marks'
import { findSecrets, isSealed } from '@/lib/connector/secrets'
import type { ConnectClient } from './client'

/** A class that is not in the list is looked for again, but no more often than this. */
const RELIST_MS = 2000

const listedSecrets = (config: Config): string[] => [...catalogSecretKeys(config), ...kameletSecretKeys(config)]

/**
 * A cluster's plugins and their definitions, in memory. What was once loaded stays at hand while Connect is down, so
 * that forms still open and secrets can still be told from other values.
 */
export class Plugins {
  /** Null until Connect has answered once. */
  list: Plugin[] | null = null
  /** Grows whenever more is known, which may change what counts as secret. */
  generation = 0

  private listedAt = 0
  private listing?: Promise<void>
  private readonly definitions = new Map<string, KeyDefinition[]>()
  private readonly loading = new Map<string, Promise<void>>()

  constructor(
    private readonly connect: ConnectClient,
    private readonly log: Logger,
    /** The settings' `secretKeyPatterns`. */
    private readonly keyPatterns: readonly string[],
  ) {}

  find(className: string): Plugin | undefined {
    return resolvePlugin(this.list ?? [], className)
  }

  definition(className: string): KeyDefinition[] | undefined {
    const plugin = this.find(className)
    return plugin && this.definitions.get(plugin.class)
  }

  /** Loads the list and every definition that is missing. Never throws. */
  async loadAll(): Promise<void> {
    await this.relist()
    const limit = pLimit(4)
    await Promise.all((this.list ?? []).map((plugin) => limit(() => this.load(plugin))))
  }

  /** Loads what is missing to judge this config. Never throws. */
  async ensure(config: Config): Promise<void> {
    const classes = pluginsNamedIn(config).map(({ className }) => className)
    const mayRelist = !this.list || Date.now() - this.listedAt > RELIST_MS
    if (mayRelist && classes.some((name) => !this.find(name))) await this.relist()
    await Promise.all(classes.flatMap((name) => this.find(name) ?? []).map((plugin) => this.load(plugin)))
  }

  /**
   * The keys that the config's plugins, the catalog or the settings call secret. Undefined if the connector's definition is not at
   * hand, or that of an installed transform or converter which it names.
   */
  declaredSecrets(config: Config): Set<string> | undefined {
    const keys = new Set([...listedSecrets(config), ...keysMatching(config, this.keyPatterns)])
    for (const { prefix, className } of pluginsNamedIn(config)) {
      const definition = this.definition(className)
      if (!definition && (prefix === '' || this.find(className))) return undefined
      for (const { name, type } of definition ?? []) if (type === 'PASSWORD') keys.add(prefix + name)
    }
    return keys
  }

  /** The keys that hold literal secrets, sealed or not. Without a definition, nearly all count. */
  secretKeys(config: Config, marks: Marks = []): Set<string> {
    return findSecrets(config, this.declaredSecrets(config), [...marks, ...keysMatching(config, this.keyPatterns)])
  }

  /** The same with no guessing, for a config whose secrets were once sealed with its definition at hand. */
  knownSecretKeys(config: Config, marks: Marks = []): Set<string> {
    const declared = this.declaredSecrets(config) ?? new Set(listedSecrets(config))
    return findSecrets(config, declared, [...marks, ...keysMatching(config, this.keyPatterns)])
  }

  /** Those of them that a stored config holds in clear. */
  unsealedKeys(config: Config, marks: Marks = []): string[] {
    return [...this.knownSecretKeys(config, marks)].filter((key) => !isSealed(config[key]!))
  }

  relist(): Promise<void> {
    return (this.listing ??= this.connect
      .plugins()
      .then((list) => {
        if (JSON.stringify(list) === JSON.stringify(this.list)) return
        // An upgraded plugin may have other keys.
        const known = new Set(this.list?.map((plugin) => `${plugin.class} ${plugin.version}`))
        for (const plugin of list) {
          if (!known.has(`${plugin.class} ${plugin.version}`)) this.definitions.delete(plugin.class)
        }
        this.list = list
        this.generation++
      })
      .catch((error: Error) => this.log.debug({ reason: error.message }, 'could not list plugins'))
      .finally(() => {
        this.listedAt = Date.now()
        this.listing = undefined
      }))
  }

  private async load({ class: className }: Plugin): Promise<void> {
    if (this.definitions.has(className)) return
    if (!this.loading.has(className)) {
      const loaded = this.connect
        .pluginDefinition(className)
        .then((definition) => {
          this.definitions.set(className, definition)
          this.generation++
        })
        .catch((error: Error) => this.log.debug({ className, reason: error.message }, 'could not load a definition'))
        .finally(() => this.loading.delete(className))
      this.loading.set(className, loaded)
    }
    await this.loading.get(className)
  }
}
