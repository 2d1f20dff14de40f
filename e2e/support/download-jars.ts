import { resolveBundle, resolveJars } from '@/lib/entry/demo/jars'
import { DEBEZIUM, TOOLS } from './bundles'

// Fills the cache while the build and the unit tests run, so that no test waits for a download.
await resolveJars({ report: console.log })
for (const bundle of [TOOLS, DEBEZIUM]) await resolveBundle(bundle, { report: console.log })
