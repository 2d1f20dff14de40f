import { execFile } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { test as base, expect } from '@playwright/test'
import { CHART, EXAMPLE, HELM } from '@/deploy/helm/helm'
import { startKubernetesApi } from './kubernetes-api'

const test = base.extend<{ kubernetes: Awaited<ReturnType<typeof startKubernetesApi>> }>({
  kubernetes: [
    async ({}, use) => {
      const dir = mkdtempSync(join(tmpdir(), 'patchbay-kubernetes-'))
      const kubernetes = await startKubernetesApi(dir)
      try {
        await kubernetes.ready()
        await use(kubernetes)
      } finally {
        await kubernetes.stop()
      }
      rmSync(dir, { recursive: true })
    },
    { timeout: 600_000 },
  ],
})

test('the chart installs, upgrades and uninstalls on a real API server, whose restricted level admits its pods', async ({
  kubernetes: { call, kubeconfig },
}) => {
  const helm = (...args: string[]) =>
    promisify(execFile)(HELM, [...args, '--namespace', 'patchbay', '--kubeconfig', kubeconfig])
  const upgrade = (...args: string[]) => helm('upgrade', '--install', 'patchbay', CHART, '--values', EXAMPLE, ...args)
  const list = async (group, kind) => (await call('GET', `/${group}/namespaces/patchbay/${kind}`)).body.items
  const deployments = () => list('apis/apps/v1', 'deployments')
  /** The level is enforced on pods, and no controller is here to make them from the templates. */
  const admit = ({ spec }) =>
    call('POST', '/api/v1/namespaces/patchbay/pods?dryRun=All', { metadata: { name: 'trial' }, spec })

  const labels = { 'pod-security.kubernetes.io/enforce': 'restricted', 'pod-security.kubernetes.io/warn': 'restricted' }
  expect((await call('POST', '/api/v1/namespaces', { metadata: { name: 'patchbay', labels } })).status).toBe(201)

  await test.step('the install makes every object, with no warning', async () => {
    expect((await upgrade()).stderr).toBe('')
    const names = async (group, kind) => (await list(group, kind)).map(({ metadata }) => metadata.name)
    expect(await names('apis/apps/v1', 'deployments')).toEqual(['patchbay-web', 'patchbay-worker'])
    expect(await names('apis/policy/v1', 'poddisruptionbudgets')).toEqual(['patchbay-web', 'patchbay-worker'])
    expect(await names('apis/networking.k8s.io/v1', 'ingresses')).toEqual(['patchbay'])
    for (const kind of ['services', 'serviceaccounts', 'configmaps'])
      expect(await names('api/v1', kind)).toEqual(['patchbay'])
  })

  const before = await deployments()
  await test.step('both pods are admitted, and the same pod as root is not', async () => {
    for (const { spec } of before) {
      const { status, text } = await admit(spec.template)
      expect(status, text).toBe(201)
    }
    const asRoot = await admit({ spec: { ...before[0].spec.template.spec, securityContext: { runAsUser: 0 } } })
    expect(asRoot).toMatchObject({ status: 403, text: expect.stringContaining('violates PodSecurity') })
  })

  await test.step('an upgrade of the settings rolls both Deployments', async () => {
    expect((await upgrade('--set', 'settings.logLevel=debug')).stderr).toBe('')
    expect((await list('api/v1', 'configmaps'))[0].data['patchbay.yaml']).toContain('logLevel: debug')
    for (const [index, { spec }] of (await deployments()).entries())
      expect(spec.template.metadata.annotations).not.toEqual(before[index].spec.template.metadata.annotations)
  })

  await test.step('an upgrade to a new image and to plain writes is taken', async () => {
    const values = 'image.tag=next,settings.kafka.transactions=false,web.replicas=1,web.strategy=Recreate'
    expect((await upgrade('--set', values)).stderr).toBe('')
    const [{ spec }] = await deployments()
    expect(spec).toMatchObject({ replicas: 1, strategy: { type: 'Recreate' } })
    expect(spec.template.spec.containers[0].image).toMatch(/:next$/)
    expect((await admit(spec.template)).status).toBe(201)
  })

  await helm('uninstall', 'patchbay')
  expect(await deployments()).toEqual([])
})
