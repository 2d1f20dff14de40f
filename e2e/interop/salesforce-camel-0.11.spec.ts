import { CAMEL_PLUGIN } from '@/lib/entry/demo/artifacts'
import { resolveBundle } from '@/lib/entry/demo/jars'
import { test } from './salesforce-org'
import { testSinks } from './salesforce-sinks'
import { testSource } from './salesforce-source'

test.use({ workerSetup: { plugins: [], folders: [await resolveBundle(CAMEL_PLUGIN)] } })

testSource('generic-before-4', 'refresh_token')
testSinks('generic-before-4')
