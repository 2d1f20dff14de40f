import { execFile } from 'node:child_process'
import { mkdir, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect, test } from '@playwright/test'
import fc from 'fast-check'
import { loopbackOnly } from '@/e2e/support/stack'
import { encodeValue, refusalOf } from '@/lib/domain/catalog/camel-values/encoding'
import { holdsSql } from '@/lib/domain/catalog/camel-values/positions'
import { needsLineBreaks } from '@/lib/domain/catalog/camel-values/sql'
import { CAMEL_PLUGIN } from '@/lib/entry/demo/artifacts'
import { resolveBundle } from '@/lib/entry/demo/jars'
import { camel } from './camel-plugin'

/** Whatever the form accepts must be what Camel's own endpoint holds in the end. No endpoint is started. */

const SEED = Number(process.env.PATCHBAY_SEED ?? 1)
const PER_PROPERTY = Number(process.env.PATCHBAY_RUNS ?? 25)
const PIECES = [
  ...String.raw`a b 41 + % %41 %de %25 %250A & &x=1 ? # ( ) )& { } RAW( RAW{ ' " -- \ \n @ : / ; = $ ~ [ é ✓`.split(
    ' ',
  ),
  ...[' ', '\n', '\r\n', '\t', '\u00a0'],
]
const KNOWN = ['a+b c', 'a&b=c', "LIKE '%deleted%'", 'a -- b\nc', 'f(x) %41+', 'p@ss/w:rd=', 'RAW(a)', 'a && b', 'a\\b']

const DATABASE = { serverName: '127.0.0.1', username: 'u', password: 'p', databaseName: 'd', query: 'SELECT 1' }
const SFTP = { connectionHost: '127.0.0.1', connectionPort: '1', username: 'u', password: 'p', directoryName: 'd' }
const S3 = {
  ...{ bucketNameOrArn: 'b', accessKey: 'a', secretKey: 's', region: 'us-east-1' },
  ...{ overrideEndpoint: 'true', uriEndpointOverride: 'http://127.0.0.1:1' },
}
const HTTP = { url: 'http://127.0.0.1:1/', authUsername: 'u', authPassword: 'p' }

const kamelet = (from: string, properties: object, name: string, read: string) => ({
  ...{ from, properties, name, read },
  key: `camel.kamelet.${from}.${name}`,
})
const generic = (from: string, properties: object, key: string, read: string) => ({
  ...{ from, properties, read },
  name: key.split('.')[1]!,
  key: `camel.source.${key}`,
})

const TIMER = 'timer:org.apache.camel.component.timer.TimerEndpointUriFactory'
const LOG = 'log:org.apache.camel.component.log.LogEndpointUriFactory'
const GENERIC = [
  generic(TIMER, {}, 'path.timerName', 'TimerEndpoint.timerName'),
  generic(LOG, { loggerName: 'l' }, 'endpoint.marker', 'LogEndpoint.marker'),
]
const KAMELETS = [
  kamelet('postgresql-source', DATABASE, 'query', 'SqlEndpoint.query'),
  kamelet('postgresql-sink', DATABASE, 'query', 'SqlEndpoint.query'),
  kamelet('postgresql-source', DATABASE, 'consumedQuery', 'SqlEndpoint.onConsume'),
  kamelet('postgresql-sink', DATABASE, 'password', 'SqlEndpoint.dataSource.password'),
  kamelet('sftp-source', SFTP, 'directoryName', 'SftpEndpoint.configuration.directoryName'),
  kamelet('sftp-sink', SFTP, 'password', 'SftpEndpoint.configuration.password'),
  kamelet('aws-s3-source', S3, 'prefix', 'AWS2S3Endpoint.configuration.prefix'),
  kamelet('aws-s3-source', S3, 'secretKey', 'AWS2S3Endpoint.configuration.secretKey'),
  kamelet('http-secured-sink', HTTP, 'authPassword', 'HttpEndpoint.authPassword'),
]

const CAMEL_4 = {
  name: 'camel-4-values',
  artifacts: [
    ...camel('core', 'kamelet', 'yaml-dsl', 'jackson', 'sql', 'ftp', 'aws2-s3', 'http'),
    'org.apache.camel.kamelets:camel-kamelets:4.18.0',
    'org.apache.commons:commons-dbcp2:2.14.0',
  ],
}

function accepted(key: string, seed: number) {
  const text = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 5 }).map((pieces) => pieces.join(''))
  // The statement's parameters are the subject of the far-end test, and a leading "#" or "/" is Camel's own syntax.
  const typed = [...KNOWN, ...fc.sample(text, { seed, numRuns: PER_PROPERTY * 20 })].map((each) =>
    /^[#/\s]/.test(each) ? `x${each}` : each,
  )
  return [...new Set(typed)]
    .filter((each) => !refusalOf(key, each) && !(holdsSql(key) && each.includes('#')))
    .slice(0, PER_PROPERTY)
}

/** Between the words of a statement, any white space is as good as another. */
const comparable = (key: string, typed: string, text: string | null) =>
  holdsSql(key) && !needsLineBreaks(typed) ? text?.replace(/\s+/g, ' ').trim() : text

for (const [version, targets] of [
  ['4.18', [...KAMELETS, ...GENERIC]],
  ['3.11', GENERIC],
] as const) {
  test(`Camel ${version} gets each value that the form accepts as it was typed`, async ({}, { outputDir }) => {
    test.setTimeout(600_000)
    const jars = await resolveBundle(version === '4.18' ? CAMEL_4 : CAMEL_PLUGIN)
    const logging = await resolveBundle({ name: 'slf4j', artifacts: ['org.slf4j:slf4j-api:2.0.17'] })
    const cases = targets.flatMap(({ key, name, properties, ...target }, index) =>
      accepted(key, SEED + index).map((typed) => ({
        ...{ ...target, key, typed },
        properties: { ...properties, [name]: encodeValue(key, typed) },
      })),
    )
    expect(cases).toHaveLength(targets.length * PER_PROPERTY)

    await mkdir(outputDir, { recursive: true })
    const [asked, answered] = [join(outputDir, 'cases.json'), join(outputDir, 'results.json')]
    await writeFile(asked, JSON.stringify(cases))
    const flags = [await loopbackOnly(outputDir), '-XX:TieredStopAtLevel=1', '-cp', `${jars}/*:${logging}/*`]
    const { stderr } = await promisify(execFile)('java', [...flags, 'e2e/interop/CamelProbe.java', asked, answered])
    const results = JSON.parse(await readFile(answered, 'utf8'))
    const damaged = cases
      .map(({ key, typed }, index) => ({ key, typed, got: results[index] }))
      .filter(({ key, typed, got }) => comparable(key, typed, got) !== comparable(key, typed, typed))
    expect(
      damaged.map((each) => JSON.stringify(each)),
      stderr,
    ).toEqual([])
  })
}
