import { z } from 'zod'
import type { ConnectAccess } from '@/lib/adapters/settings/connections'
import { connectorClass, type Config, type RunState } from '@/lib/domain/connector/config'
import type { ConnectorStatus } from '@/lib/domain/connector/health'
import { unaddressableName } from '@/lib/domain/connector/names'
import type { Offset } from '@/lib/domain/offsets/offsets'
import type { KeyDefinition, Plugin } from '@/lib/domain/plugins/plugin'
import { answerError, ConnectError } from './errors'
import type { FailoverLog } from './failover'
import { offsetsAnswerSchema, readOffsets, writeOffsets } from './offsets'
import * as schemas from './schemas'
import { Transport, type ConnectRequest, type CallOptions, type ErrorListener } from './transport'

/** A stuck worker answers `/health` after 10 s. */
const HEALTH_TIMEOUT_MS = 15_000
/** Connect fences a source's tasks, or waits for a sink's consumer group, before it answers. */
const OFFSETS_CHANGE: CallOptions = { timeoutMs: 30_000, patient: true }
const STATE_VERBS: Record<RunState, string> = { running: 'resume', paused: 'pause', stopped: 'stop' }

const RESTARTS = {
  all: '?includeTasks=true&onlyFailed=false',
  failed: '?includeTasks=true&onlyFailed=true',
  connector: '',
  'failed-connector': '?includeTasks=false&onlyFailed=true',
}
/** The connector with all its tasks, whatever of them has failed, the same two without the tasks, or one task. */
export type RestartScope = keyof typeof RESTARTS | number

function segment(name: string): string {
  const problem = unaddressableName(name)
  if (problem) throw new ConnectError('rejected', problem)
  return encodeURIComponent(name)
}

const about = (name: string, suffix = ''): Pick<ConnectRequest, 'path' | 'connector'> => ({
  path: `/connectors/${segment(name)}${suffix}`,
  connector: name,
})

function pluginPath(className: string): string {
  if (!/^[\p{L}\p{N}_$][\p{L}\p{N}_$.]{0,499}$/u.test(className))
    throw new ConnectError('rejected', 'The config does not name a Java class as its plugin.')
  return `/connector-plugins/${encodeURIComponent(className)}/config`
}

/** Kafka Connect's REST API. Every method makes one call unless it is `patient`, and rejects with a `ConnectError`. */
export class ConnectClient {
  private readonly http: Transport
  private readonly readConfigs: (call: ConnectRequest) => Promise<ReadonlyMap<string, Config | null>>
  private readonly readStatuses: (call: ConnectRequest) => Promise<ReadonlyMap<string, ConnectorStatus | null>>

  constructor(access: ConnectAccess, onError?: ErrorListener, log?: FailoverLog) {
    this.http = new Transport(access, onError, log)
    this.readConfigs = this.http.rereader(schemas.expandedInfoSchema)
    this.readStatuses = this.http.rereader(schemas.expandedStatusSchema)
  }

  async root(options?: CallOptions): Promise<schemas.ConnectRoot> {
    return this.http.read({ method: 'GET', path: '/', ...options }, schemas.rootSchema)
  }

  /** Whether the worker can reach its broker. Connect before 3.9 has no such call, and counts as healthy. */
  async healthy(options?: CallOptions): Promise<boolean> {
    const { status } = await this.http.exchange({
      method: 'GET',
      path: '/health',
      timeoutMs: HEALTH_TIMEOUT_MS,
      ...options,
    })
    return status < 500
  }

  async names(options?: CallOptions): Promise<string[]> {
    return this.http.read({ method: 'GET', path: '/connectors', ...options }, z.array(z.string()))
  }

  /** Every connector that exists. Null stands for a config that Connect did not give, as during a delete. */
  async configs(options?: CallOptions): Promise<ReadonlyMap<string, Config | null>> {
    return this.readConfigs({ method: 'GET', path: '/connectors?expand=info', ...options })
  }

  /** Omits a connector that has no status yet, so it says nothing of existence. */
  async statuses(options?: CallOptions): Promise<ReadonlyMap<string, ConnectorStatus | null>> {
    return this.readStatuses({ method: 'GET', path: '/connectors?expand=status', ...options })
  }

  async config(name: string, options?: CallOptions): Promise<Config> {
    return this.http.read({ method: 'GET', ...about(name, '/config'), ...options }, schemas.configSchema)
  }

  async status(name: string, options?: CallOptions): Promise<ConnectorStatus> {
    return this.http.read({ method: 'GET', ...about(name, '/status'), ...options }, schemas.statusSchema)
  }

  /** The topics that it has used since it was created. A reference in its config is resolved in them. */
  async activeTopics(name: string, options?: CallOptions): Promise<string[]> {
    return this.http.read({ method: 'GET', ...about(name, '/topics'), ...options }, schemas.topicsSchema)
  }

  /** As `activeTopics`, but a Connect with topic tracking off gives undefined, and is not counted as failing. */
  async trackedTopics(name: string, options?: CallOptions): Promise<string[] | undefined> {
    const { status, json } = await this.http.exchange({ method: 'GET', ...about(name, '/topics'), ...options })
    if (status === 403) return undefined
    const parsed = schemas.topicsSchema.safeParse(json)
    if (status === 200 && parsed.success) return parsed.data
    throw answerError(status, schemas.errorSchema.safeParse(json).data?.message ?? undefined)
  }

  async resetTopics(name: string): Promise<void> {
    await this.http.command({ method: 'PUT', ...about(name, '/topics/reset') })
  }

  /** A GET whose answer is wanted in Connect's own shape. */
  async readAs<Value>(path: string, schema: z.ZodType<Value>): Promise<Value> {
    return this.http.read({ method: 'GET', path, patient: true }, schema)
  }

  /** The status in Connect's own shape. Having none yet is no error here. */
  async statusAs<Value>(name: string, schema: z.ZodType<Value>): Promise<Value | undefined> {
    const { status, json } = await this.http.exchange({ method: 'GET', ...about(name, '/status') })
    const detail = schemas.errorSchema.safeParse(json).data?.message ?? undefined
    if (status === 404 && detail?.includes(name)) return undefined
    const parsed = schema.safeParse(json)
    if (parsed.success) return parsed.data
    throw answerError(status, detail)
  }

  /** Connect answers this only between rebalances, so the tasks have been given these configs. */
  async taskConfigs(name: string, options?: CallOptions): Promise<Config[]> {
    const tasks = await this.http.read(
      { method: 'GET', ...about(name, '/tasks'), ...options },
      z.array(schemas.infoSchema),
    )
    return tasks.map(({ config }) => config)
  }

  /** Never replaces a connector. Resolves to the config as Connect reports it. `initialState` needs Connect 3.7. */
  async create(name: string, config: Config, initialState?: RunState, options?: CallOptions): Promise<Config> {
    segment(name)
    const body = { name, config, initial_state: initialState?.toUpperCase() }
    return (await this.http.read({ method: 'POST', path: '/connectors', body, ...options }, schemas.infoSchema)).config
  }

  /** Restarts the connector even if nothing changed. Resolves to the config as Connect reports it. */
  async update(name: string, config: Config, options?: CallOptions): Promise<Config> {
    const call: ConnectRequest = { method: 'PUT', ...about(name, '/config'), body: config, ...options }
    return (await this.http.read(call, schemas.infoSchema)).config
  }

  async setState(name: string, state: RunState, options?: CallOptions): Promise<void> {
    await this.http.command({ method: 'PUT', ...about(name, `/${STATE_VERBS[state]}`), ...options })
  }

  async restart(name: string, scope: RestartScope, options?: CallOptions): Promise<void> {
    const suffix = typeof scope === 'number' ? `/tasks/${scope}/restart` : `/restart${RESTARTS[scope]}`
    await this.http.command({ method: 'POST', ...about(name, suffix), ...options })
  }

  /** Needs Connect 3.5. */
  async offsets(name: string, options: CallOptions = { patient: true }): Promise<Offset[]> {
    return readOffsets(
      await this.http.readText({ method: 'GET', ...about(name, '/offsets'), ...options }, offsetsAnswerSchema),
    )
  }

  /** This and `resetOffsets` need Connect 3.6 and a stopped connector. */
  async alterOffsets(name: string, offsets: Offset[]): Promise<void> {
    const bodyText = writeOffsets(offsets)
    await this.http.command({ method: 'PATCH', ...about(name, '/offsets'), bodyText, ...OFFSETS_CHANGE })
  }

  async resetOffsets(name: string): Promise<void> {
    await this.http.command({ method: 'DELETE', ...about(name, '/offsets'), ...OFFSETS_CHANGE })
  }

  async delete(name: string, options?: CallOptions): Promise<void> {
    await this.http.command({ method: 'DELETE', ...about(name), ...options })
  }

  /** Connectors, converters, transforms and predicates. A class appears once per version and type. */
  async plugins(options?: CallOptions): Promise<Plugin[]> {
    const path = '/connector-plugins?connectorsOnly=false'
    return this.http.read({ method: 'GET', path, ...options }, schemas.pluginsSchema)
  }

  /** Needs Connect 3.2. Without a version, it is the newest one's. */
  async pluginDefinition(className: string, version?: string): Promise<KeyDefinition[]> {
    const query = version === undefined ? '' : `?version=${encodeURIComponent(version)}`
    return this.http.read({ method: 'GET', path: pluginPath(className) + query }, schemas.definitionsSchema)
  }

  /** `config` needs its `name`. A key can appear more than once. */
  async validate(config: Config, options?: CallOptions): Promise<schemas.ValidatedKey[]> {
    const path = `${pluginPath(connectorClass(config))}/validate`
    return this.http.read({ method: 'PUT', path, body: config, ...options }, schemas.validationSchema)
  }

  /**
   * Those of the classes that a connector can load. Validation looks a transform's class up in the connector's own
   * folder, and echoes it only if it is there. That it is no transform is an error of no interest here.
   */
  async findClasses(connector: string, classes: string[]): Promise<string[]> {
    const body = {
      'connector.class': connector,
      name: 'patchbay-class-check',
      topics: 'patchbay-class-check',
      transforms: classes.map((_, index) => `class${index}`).join(),
      ...Object.fromEntries(classes.map((name, index) => [`transforms.class${index}.type`, name])),
    }
    const path = `${pluginPath(connector)}/validate`
    const echoed = await this.http.read({ method: 'PUT', path, body }, schemas.echoedValuesSchema)
    return classes.filter((name) => echoed.includes(name))
  }
}
