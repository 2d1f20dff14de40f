import { cp } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { resolveJars } from '@/lib/entry/demo/jars'

// Lays out the demo's pinned JARs for the Connect image.
const [target = 'jars'] = process.argv.slice(2)
const { kafka, plugins } = await resolveJars({ report: console.log })
await cp(kafka, join(target, 'libs'), { recursive: true })
for (const plugin of plugins) await cp(plugin, join(target, 'plugins', basename(plugin)), { recursive: true })
