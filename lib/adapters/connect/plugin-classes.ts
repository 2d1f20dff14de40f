import { CARDS } from '@/lib/domain/catalog/catalog'
import type { ConnectClient } from './client'

/** The classes that the cards need beside a connector's own. */
const neededBy = (connector: string): string[] => [
  ...new Set(
    CARDS.flatMap(({ bindings }) => bindings).flatMap((binding) =>
      binding.class === connector ? (binding.needsClasses ?? []) : [],
    ),
  ),
]

/**
 * Which of those classes a connector can load. Every Camel archive holds the generic connectors, and Connect takes them
 * from one folder, so the list of plugins does not tell which of Camel's components they have.
 */
export class PluginClasses {
  private readonly found = new Map<string, string[]>()
  private readonly failures = new Map<string, string>()
  private readonly asking = new Map<string, Promise<void>>()
  private readonly settled = new Set<string>()

  constructor(
    private readonly connect: ConnectClient,
    private readonly onChange: () => void,
  ) {}

  /** Undefined until Connect has answered. */
  of(connector: string): string[] | undefined {
    return this.found.get(connector)
  }

  /** Why Connect has never answered, once it has been asked. */
  failure(connector: string): string | undefined {
    return this.found.has(connector) ? undefined : this.failures.get(connector)
  }

  /** Makes the next `load` ask again, since a new plugin may bring another folder's copy of a connector. */
  expire(): void {
    this.settled.clear()
  }

  /** Asks unless every class is known to be there, since a JAR can be added without changing the list. Never throws. */
  async load(connector: string): Promise<void> {
    const needed = neededBy(connector)
    if (needed.length === 0 || this.settled.has(connector)) return
    if (!this.asking.has(connector)) {
      const asked = this.ask(connector, needed).finally(() => this.asking.delete(connector))
      this.asking.set(connector, asked)
    }
    await this.asking.get(connector)
  }

  private async ask(connector: string, needed: string[]): Promise<void> {
    const known = (): string => JSON.stringify([this.of(connector), this.failure(connector)])
    const before = known()
    try {
      const found = await this.connect.findClasses(connector, needed)
      this.found.set(connector, found)
      if (found.length === needed.length) this.settled.add(connector)
    } catch (error) {
      this.failures.set(connector, error instanceof Error ? error.message : String(error))
    }
    if (known() !== before) this.onChange()
  }
}
