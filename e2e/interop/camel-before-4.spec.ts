import { CAMEL_PLUGIN } from '@/lib/entry/demo/artifacts'
import { resolveBundle } from '@/lib/entry/demo/jars'
import { testGenericHttpSink, testHttpSink, testTimerAndLog } from './camel-basics'
import { test } from './web-service'

/** Camel Kafka Connector 0.11.0, with its own wrapper. */
test.use({ workerSetup: { plugins: [], folders: [await resolveBundle(CAMEL_PLUGIN)] } })

testHttpSink('generic-before-4')
testGenericHttpSink('generic-before-4')
testTimerAndLog('generic', (value) => JSON.parse(value).message)
