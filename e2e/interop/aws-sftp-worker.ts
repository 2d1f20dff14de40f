import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { type AwsLogin, startAwsFront } from './aws-front'
import { buildCamelPlugin, camel } from './camel-plugin'
import { test as base } from './kamelet-worker'
import { type Moto, startMoto } from './moto'
import { withManagement } from './recipe-plugin'
import { type SftpServer, startSftpServer } from './sftp-server'

export { BINARY, expect, TEXT, unique } from './kamelet-worker'

const COMPONENTS = { 'aws-s3': 'aws2-s3', 'aws-sqs': 'aws2-sqs', sftp: 'ftp' }

export const LOGIN = { accessKey: 'made-up', secretKey: 'made+up/secret=' }

/** Above Kafka's limit for a record. */
export const TOO_LARGE = Buffer.alloc(1_500_000, 'x')

export const numbered = (label: string, count: number) => Array.from({ length: count }, (_, n) => `${label}-${n}`)

interface WorkerFixtures {
  /** The plugins lack camel-management, as Camel's archives do. Otherwise our image's script adds it. */
  stockPlugins: boolean
  /** The Connect worker's home folder. */
  home: string
  moto: Moto
  sftp: SftpServer
}

type Front = Awaited<ReturnType<typeof startAwsFront>>

/** A Connect worker with the S3, SQS and SFTP Kamelets, and their far ends. `aws` opens a way to moto for one login. */
export const test = base.extend<{ aws: (login?: AwsLogin) => Promise<Front> }, WorkerFixtures>({
  stockPlugins: [false, { scope: 'worker', option: true }],

  home: [
    async ({}, use) => {
      const home = await mkdtemp(join(tmpdir(), 'patchbay-home-'))
      await use(home)
      await rm(home, { recursive: true, force: true })
    },
    { scope: 'worker' },
  ],

  workerSetup: [
    async ({ stack, stockPlugins, home }, use) => {
      const folders = []
      for (const [name, component] of Object.entries(COMPONENTS)) {
        const plugin = { name, kamelets: [`${name}-source`, `${name}-sink`], artifacts: camel(component), stock: true }
        const stock = await buildCamelPlugin(plugin, stack.jars.kafka)
        folders.push(stockPlugins ? stock : await withManagement(stock))
      }
      const env = { HOME: home, AWS_EC2_METADATA_DISABLED: 'true' }
      await use({ plugins: [], folders, jvmFlags: [`-Duser.home=${home}`], env })
    },
    { scope: 'worker', timeout: 600_000 },
  ],

  moto: [
    async ({}, use, { project, workerIndex }) => {
      const moto = await startMoto(join(project.outputDir, `moto-${workerIndex}.log`))
      await use(moto)
      await moto.stop()
    },
    { scope: 'worker', timeout: 600_000 },
  ],

  sftp: [
    async ({ home }, use, { project, workerIndex }) => {
      const server = await startSftpServer(join(project.outputDir, `sftp-${workerIndex}.log`))
      await server.makeKnown(home)
      await use(server)
      await server.stop()
    },
    { scope: 'worker', timeout: 600_000 },
  ],

  async aws({ moto }, use) {
    const fronts: Front[] = []
    await use(async (login = LOGIN) => {
      const front = await startAwsFront(moto.port, login)
      fronts.push(front)
      return front
    })
    for (const front of fronts) await front.close()
  },
})
