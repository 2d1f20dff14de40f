import { spawnSync } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { rootCertificates } from 'node:tls'
import { expect, onTestFinished, test } from 'vitest'
import { parse, parseAllDocuments } from 'yaml'
import { parseSettings } from '@/lib/adapters/settings/load'
import { probes } from '@/lib/entry/server/probes'
import manifest from '@/package.json'
import { CHART, EXAMPLE, HELM } from './helm'

/** Runs Helm, which needs no cluster for this, on the EKS example with `values` over it. */
function helm(command: string[], values = {}) {
  const args = [...command, CHART, '--values', EXAMPLE, '--values', '-']
  const result = spawnSync(HELM, args, {
    input: JSON.stringify(values),
    encoding: 'utf8',
  })
  if (result.error) throw new Error(`These tests need Helm. Run scripts/install-test-tools.sh: ${result.error.message}`)
  return result
}

function render(values = {}) {
  const { status, stdout, stderr } = helm(['template', 'patchbay'], values)
  expect(status, stderr).toBe(0)
  const documents = parseAllDocuments(stdout)
  expect(documents.flatMap((document) => document.errors)).toEqual([])
  const objects = documents.map((document) => document.toJS())
  return Object.fromEntries(objects.map((object) => [`${object.kind}/${object.metadata.name}`, object]))
}

const podOf = (objects, half: string) => objects[`Deployment/patchbay-${half}`].spec.template

test("the chart passes Helm's strict lint, and is for this version", () => {
  const { status, stdout } = helm(['lint', '--strict'])
  expect(status, stdout).toBe(0)
  expect(parse(readFileSync(join(CHART, 'Chart.yaml'), 'utf8')).appVersion).toBe(manifest.version)
})

test.each(['web', 'worker'])("the %s pod's settings, variables and files pass the real schema", (half) => {
  const objects = render({ settings: { accessHelp: 'Ask in #kafka.\n\n  Quote $${TICKET}: "yes"\n' } })
  const [container] = podOf(objects, half).spec.containers
  const secrets = container.env.filter((each) => each.valueFrom?.secretKeyRef)
  const env = Object.fromEntries(secrets.map(({ name }) => [name, randomBytes(32).toString('base64')]))

  // A folder stands in for the Secret's volume.
  const volume = mkdtempSync(join(tmpdir(), 'patchbay-chart-'))
  onTestFinished(() => rmSync(volume, { recursive: true }))
  writeFileSync(join(volume, 'ca.crt'), rootCertificates[0])
  const mountOf = (name: string) => container.volumeMounts.find((each) => each.name === name).mountPath
  const text = objects['ConfigMap/patchbay'].data['patchbay.yaml'].replace(mountOf('connect-tls'), volume)

  expect(parseSettings(text, 'the ConfigMap', env)).toMatchObject({
    listen: '0.0.0.0',
    keys: [env.PATCHBAY_KEY],
    clusters: { prod: { review: true } },
    accessHelp: 'Ask in #kafka.\n\n  Quote ${TICKET}: "yes"\n',
  })
  expect(container.args.join(' ')).toBe(
    `serve --config ${mountOf('settings')}/patchbay.yaml --port 3000 --only ${half}`,
  )
})

test('both halves are restricted, probed, spread and budgeted, and only the web takes traffic', () => {
  const objects = render()
  expect(Object.keys(objects).filter((name) => name.startsWith('Secret/'))).toEqual([])
  for (const half of ['web', 'worker']) {
    const { metadata, spec } = podOf(objects, half)
    const [container] = spec.containers
    expect(spec.securityContext).toMatchObject({ runAsNonRoot: true, seccompProfile: { type: 'RuntimeDefault' } })
    expect(container.securityContext).toEqual({
      allowPrivilegeEscalation: false,
      readOnlyRootFilesystem: true,
      capabilities: { drop: ['ALL'] },
    })
    for (const probe of ['startupProbe', 'readinessProbe', 'livenessProbe'])
      expect(Object.keys(probes)).toContain(container[probe].httpGet.path)
    const { selector } = objects[`Deployment/patchbay-${half}`].spec
    expect(metadata.labels).toMatchObject(selector.matchLabels)
    expect(objects[`PodDisruptionBudget/patchbay-${half}`].spec.selector).toEqual(selector)
    expect(spec.topologySpreadConstraints.map((each) => each.labelSelector)).toEqual([selector, selector])
    expect(objects[`ServiceAccount/${spec.serviceAccountName}`].metadata.annotations).toHaveProperty([
      'eks.amazonaws.com/role-arn',
    ])
  }
  expect(objects['Service/patchbay'].spec.selector).toEqual(
    objects['Deployment/patchbay-web'].spec.selector.matchLabels,
  )
})

test("a web pod outlasts the load balancer's idle connections and its draining", () => {
  const objects = render()
  const { metadata, spec: ingress } = objects['Ingress/patchbay']
  expect(ingress.rules[0].host).toBe('patchbay.example.com')
  expect(ingress.rules[0].http.paths.map((each) => each.backend.service.name)).toEqual(['hidden', 'patchbay'])

  const { containers, terminationGracePeriodSeconds } = podOf(objects, 'web').spec
  const idleSeconds = metadata.annotations['alb.ingress.kubernetes.io/load-balancer-attributes'].split('=')[1]
  const keepAlive = containers[0].env.find(({ name }) => name === 'KEEP_ALIVE_TIMEOUT')
  expect(Number(keepAlive.value)).toBeGreaterThan(idleSeconds * 1000)
  expect(containers[0].lifecycle.preStop.exec.command).toEqual(['sleep', '20'])
  expect(terminationGracePeriodSeconds).toBeGreaterThan(25)
})

test('a change of settings rolls both halves', () => {
  const [before, after] = [render(), render({ settings: { logLevel: 'debug' } })]
  for (const half of ['web', 'worker'])
    expect(podOf(after, half).metadata.annotations).not.toEqual(podOf(before, half).metadata.annotations)
})

test('the optional values reach their objects', () => {
  const digest = `sha256:${'a'.repeat(64)}`
  const placement = {
    imagePullSecrets: [{ name: 'pull' }],
    nodeSelector: { pool: 'tools' },
    tolerations: [{ key: 'tools', operator: 'Exists' }],
    priorityClassName: 'high',
  }
  const objects = render({
    ...placement,
    image: { digest },
    env: { PLAIN: 'a, "b"' },
    envFromSecrets: ['more'],
    settings: { accessHelp: '${FROM_MORE}', url: 'https://other.example.com:8443' },
    podLabels: { team: 'platform' },
    serviceAccount: { create: false, name: 'ours' },
    ingress: { tlsSecretName: 'tls' },
  })
  const { metadata, spec } = podOf(objects, 'worker')
  expect(metadata.labels.team).toBe('platform')
  expect(spec).toMatchObject({ ...placement, serviceAccountName: 'ours' })
  expect(spec.containers[0]).toMatchObject({
    image: `registry.example.com/patchbay@${digest}`,
    env: expect.arrayContaining([{ name: 'PLAIN', value: 'a, "b"' }]),
    envFrom: [{ secretRef: { name: 'more' } }],
  })
  expect(objects).not.toHaveProperty('ServiceAccount/ours')
  expect(objects['Ingress/patchbay'].spec.tls).toEqual([{ hosts: ['other.example.com'], secretName: 'tls' }])
})

const plainWrites = { kafka: { transactions: false } }

test('without transactions, one web pod ends at once, and before the next starts', () => {
  const objects = render({ settings: plainWrites, web: { replicas: 1, strategy: 'Recreate' } })
  expect(objects['Deployment/patchbay-web'].spec.strategy).toEqual({ type: 'Recreate' })
  expect(podOf(objects, 'web').spec.containers[0].lifecycle).toBeUndefined()
})

test.each([
  ['Set web.replicas to 1', { settings: plainWrites, web: { strategy: 'Recreate' } }],
  ['Set web.strategy to Recreate', { settings: plainWrites, web: { replicas: 1 } }],
  ['settings.keys.1 is a secret', { settings: { keys: ['${PATCHBAY_KEY}', 'hunter2'] } }],
  ['settings.auth.oidc.clientSecret is a secret', { settings: { auth: { oidc: { clientSecret: 'hunter2' } } } }],
  [
    'settings.clusters.prod.auth.token is a secret',
    { settings: { clusters: { prod: { auth: { token: 'hunter2' } } } } },
  ],
  [
    'sasl.jaas.config is a secret',
    {
      settings: { kafkaClusters: { a: { properties: { 'sasl.jaas.config': 'Plain required password="hunter2";' } } } },
    },
  ],
  ['webhooks.a.url is a secret', { settings: { notifications: { webhooks: { a: { url: 'https://x/hunter2' } } } } }],
  ['${OTHER_KEY}, which neither secretEnv nor env gives', { settings: { keys: ['${OTHER_KEY}'] } }],
  ['replicaCount', { web: { replicaCount: 3 } }],
  ['repository', { image: { repository: '' } }],
])('bad values are refused with: %s', (message, values) => {
  const { status, stderr } = helm(['template', 'patchbay'], values)
  expect(status).toBe(1)
  expect(stderr).toContain(message)
  expect(stderr).not.toContain('hunter2')
})
