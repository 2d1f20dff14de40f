import { resolve } from 'node:path'
import { startStack } from './stack'

const [folder] = process.argv.slice(2)
if (!folder) {
  console.error('Usage: npx tsx e2e/support/keep-stack.ts DIR')
  process.exit(2)
}

const { stack, stop } = await startStack(resolve(folder))
console.log(`Ready. Until Ctrl-C, run tests with PATCHBAY_E2E_STACK=${stack.dir}`)
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, stop)
