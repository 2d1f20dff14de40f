import { cpSync, rmSync } from 'node:fs'
import { mkdtemp } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Command, InvalidArgumentError, Option } from 'commander'
import { createDeployment } from '@/e2e/support/deployment'
import { cliPath } from '@/e2e/support/serve-process'
import { KINDS, schedule } from './schedule'
import { runSeed } from './seed'
import { startFaultStack } from './stack'
import { measure } from './timings'

const EVIDENCE = 'test-results/faults'

function whole(text: string) {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError(`"${text}" is not a whole number above 0.`)
  return Number(text)
}

const { seeds, seconds, brokers, timings } = new Command('npm run test:faults --')
  .option(
    '--seeds <list>',
    'the faults are played once for each',
    (list) => list.split(',').map(whole),
    [1, 2, 3, 4, 5],
  )
  .option('--seconds <n>', "over which a seed's faults start", whole, 20)
  .addOption(new Option('--brokers <n>', 'the size of the Kafka cluster').choices(['1', '3']).default('1'))
  .option('--no-timings', 'leave out the timing of takeovers and exits')
  .parse()
  .opts<{ seeds: number[]; seconds: number; brokers: string; timings: boolean }>()

cliPath()
const dir = await mkdtemp(join(tmpdir(), 'patchbay-faults-'))
// Deployments make their folders inside this one, so that one removal takes all.
process.env.TMPDIR = dir
// However this process ends, `startChild`'s watchdogs send SIGKILL, which also ends a frozen child.
process.on('exit', () => rmSync(dir, { recursive: true, force: true, maxRetries: 5 }))
process.on('SIGINT', () => process.exit(130)).on('SIGTERM', () => process.exit(143))

const tally = { passed: 0, failed: 0 }
function report(title: string, wrongs: string[]) {
  tally[wrongs.length === 0 ? 'passed' : 'failed']++
  console.log(`  ${wrongs.length === 0 ? '✓' : '✘'} ${title}`)
  for (const wrong of wrongs.slice(0, 6)) console.log(`      ${wrong}`)
  if (wrongs.length > 6) console.log(`      and ${wrongs.length - 6} more`)
}

const stack = await startFaultStack(dir, Number(brokers))
// A JVM that is still writing would keep the folder from being removed.
process.prependListener('exit', () => stack.jvms.forEach((each) => void each.end()))
const inflicted = new Set<string>()
let logs: string | undefined
try {
  for (const [index, seed] of seeds.entries()) {
    const patchbay = await createDeployment(stack)
    logs = patchbay.dir
    const played = await runSeed(stack, patchbay, seed, schedule(seed, seeds, seconds))
    console.log(`Seed ${seed}, ${brokers} broker(s): ${played.summary}`)
    for (const kind of played.kinds) inflicted.add(kind)
    for (const [title, wrongs] of Object.entries(played.checks)) report(title, wrongs)

    if (Object.values(played.checks).flat().length > 0) {
      const evidence = join(EVIDENCE, `seed-${seed}`)
      rmSync(evidence, { recursive: true, force: true })
      await played.keepEvidence(evidence)
      for (const { name, log } of stack.jvms) cpSync(log, join(evidence, `${name}.log`))
      console.log(`  The faults, writes, topics and logs are in ${evidence}`)
    }
    const isLast = index === seeds.length - 1
    if (isLast && timings) console.log((await measure(patchbay, played.webs[0]!, played.workers)).join('\n'))
    await (isLast ? Promise.all(patchbay.processes.map((each) => each.kill())) : patchbay.cleanUp())
  }
  report(
    'every kind of fault happened',
    KINDS.filter((kind) => !inflicted.has(kind)),
  )
} catch (error) {
  if (logs) cpSync(logs, EVIDENCE, { recursive: true, filter: (file) => !file.endsWith('.yaml') })
  for (const { name, log } of stack.jvms) cpSync(log, join(EVIDENCE, `${name}.log`))
  report('the run reached its end', [(error as Error).stack ?? String(error)])
}
await Promise.all(stack.jvms.map((each) => each.end()))
console.log(`${tally.passed} passed, ${tally.failed} failed`)
process.exit(tally.failed === 0 ? 0 : 1)
