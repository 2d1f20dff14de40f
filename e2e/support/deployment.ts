import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Page } from '@playwright/test'
import { stringify } from 'yaml'
import type { Account } from '@/lib/entry/demo/accounts'
import { newSigningKeys, startIdentityProvider } from '@/lib/entry/demo/identity-provider'
import { demoSettings, newCredentials } from '@/lib/entry/demo/settings'
import { apiClient } from './api'
import { connectClient } from './connect'
import type { Json } from './http'
import { kcatClient } from './kcat'
import { unique } from './names'
import { freePort } from './ports'
import { runCli, spawnServe, type ServeProcess } from './serve-process'
import { signIn, startSession } from './sign-in'
import type { Stack } from './stack'
import { topicAdmin } from './topics'

/** As in a large company, so that every sign-in of every test carries them. */
const MANY_GROUPS = Array.from({ length: 400 }, (_, index) => `some-department-and-its-long-group-name-${index}`)

/** An RSA key is slow to make, so the providers of one process share theirs. */
let signingKeys: ReturnType<typeof newSigningKeys>

/** Changes the settings in place. */
type Alter = (settings: Json) => unknown

export interface DeployOptions {
  settings?: Alter
  /** False starts no process. By default one runs both web and worker. */
  start?: boolean
}

export interface StartOptions {
  only?: 'web' | 'worker'
  /** For this process alone. */
  settings?: Alter
  env?: Record<string, string>
  /** False returns at once, without waiting for `/readyz`. */
  wait?: boolean
}

/** One installation of Patchbay on the stack, with its own topics, key, tokens and OpenID provider. Starts no process. */
export async function createDeployment(stack: Pick<Stack, 'brokers' | 'connect' | 'secretsDir'>, alter?: Alter) {
  const dir = await mkdtemp(join(tmpdir(), 'patchbay-deployment-'))
  const topicPrefix = unique('patchbay')
  const port = await freePort()
  const url = `http://127.0.0.1:${port}`
  const credentials = newCredentials()
  const identity = await startIdentityProvider({
    appUrls: [url],
    clientSecret: credentials.clientSecret,
    moreGroups: MANY_GROUPS,
    signingKeys: (signingKeys ??= newSigningKeys()),
  })
  const settings: Json = JSON.parse(
    JSON.stringify(demoSettings({ ...stack, url, issuer: identity.issuer }, credentials)),
  )
  const settingsFile = join(dir, 'patchbay.yaml')
  const processes: ServeProcess[] = []
  const registry = (cluster = 'dev') => `${topicPrefix}.${cluster}.connectors`

  /** Rewrites the settings file, for the processes that start afterwards. */
  async function configure(change?: Alter) {
    await change?.(settings)
    await writeFile(settingsFile, stringify(settings))
  }

  /** A web process takes the deployment's own address if that is free, so a restarted one is found where it was. */
  async function start({ only, settings: change, env, wait = true }: StartOptions = {}) {
    const name = unique(only ?? 'serve')
    const config = join(dir, `${name}.yaml`)
    const own = structuredClone(settings)
    await change?.(own)
    await writeFile(config, stringify(own))
    const spare = await freePort()
    const taken = only === 'worker' || processes.some((each) => each.port === port && each.isRunning())
    const started = spawnServe({ config, only, env, port: taken ? spare : port, log: join(dir, `${name}.log`) })
    processes.push(started)
    if (wait) await started.ready()
    return started
  }

  const api = (account: Account | null, to: { url?: string; cluster?: string } = {}) =>
    apiClient(to.url ?? url, account ? credentials.tokens[account] : undefined, to.cluster ?? 'dev')

  /** Deletes the registry's connectors through the API, and returns once Connect has none of them. */
  async function deleteConnectors() {
    const names = [...(await kcatClient(stack.brokers).table(registry())).keys()]
    await Promise.all(names.map((name) => api('admin').delete(name)))
    await connectClient(stack.connect).removeAll(names)
  }

  /** Leaves its topics and connectors, for a stack that is about to be thrown away. */
  async function discard() {
    await Promise.all(processes.map((each) => each.kill()))
    await identity.stop()
    await rm(dir, { recursive: true, force: true })
  }

  async function cleanUp() {
    await discard()
    const admin = topicAdmin(stack.brokers)
    const topics = (await admin.list()).filter((topic) =>
      [`${topicPrefix}.`, `${topicPrefix}-run.`].some((start) => topic.startsWith(start)),
    )
    const connect = connectClient(stack.connect)
    await connect.removeAll((await connect.names()).filter((name) => name.startsWith(`${topicPrefix}-run.`)))
    for (const topic of topics.filter((name) => /\.(connectors|status)$/.test(name))) {
      const records = await kcatClient(stack.brokers).read(topic, 'read_uncommitted')
      const names = records.map(({ key }) => key?.replace(/^claim\/[^/]+\//, '') ?? '')
      await connect.removeAll(names)
    }
    if (topics.length > 0) await admin.delete(...topics)
  }

  settings.kafka.topicPrefix = topicPrefix
  await configure(alter)
  return {
    url,
    dir,
    topicPrefix,
    key: credentials.key,
    tokens: credentials.tokens,
    identity,
    settings,
    settingsFile,
    processes,
    registry,
    topics: {
      registry: registry(),
      status: `${topicPrefix}.status`,
      control: `${topicPrefix}.control`,
      history: `${topicPrefix}.history`,
      sessions: `${topicPrefix}.sessions`,
    },
    configure,
    start,
    deleteConnectors,
    discard,
    cleanUp,
    /** Stops every process. */
    stop: async () => void (await Promise.all(processes.map((each) => each.stop()))),
    logs: () => processes.map((each) => each.logs()).join(''),
    /** `null` calls with no token. Pass a process to call that replica. */
    api,
    signIn: (page: Page, account: Account) => signIn(page, url, account),
    startSession: (page: Page, account: Account) => startSession(page, url, account),
    /** Runs `patchbay ARGS --config FILE`. */
    cli: (...args: string[]) => runCli([...args, '--config', settingsFile]),
  }
}

export type Deployment = Awaited<ReturnType<typeof createDeployment>>
