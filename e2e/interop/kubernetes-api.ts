import { generateKeyPairSync } from 'node:crypto'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fetch, Agent } from 'undici'
import { condaPrefix } from '@/e2e/support/conda'
import type { Json } from '@/e2e/support/http'
import { unique } from '@/e2e/support/names'
import { freePort } from '@/e2e/support/ports'
import { makeCertificate } from '@/lib/entry/demo/certificate'
import { startChild } from '@/lib/entry/demo/child'

/** A real Kubernetes API server and its etcd, on loopback. There is no controller and no node, so no pod runs. */
export async function startKubernetesApi(dir: string) {
  const [prefix, { cert, key }] = await Promise.all([
    condaPrefix('kubernetes', ['kubernetes-server', 'etcd']),
    makeCertificate(join(dir, 'tls')),
  ])
  const write = (name: string, content: string | Buffer) => {
    writeFileSync(join(dir, name), content, { mode: 0o600 })
    return join(dir, name)
  }
  const start = (name: string, flags: Record<string, string | number>) =>
    startChild({
      name,
      command: join(prefix, 'bin', name),
      args: Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`),
      log: join(dir, `${name}.log`),
    })

  const [etcdUrl, peerUrl] = [`http://127.0.0.1:${await freePort()}`, `http://127.0.0.1:${await freePort()}`]
  const [port, token] = [await freePort(), unique('token')]
  const server = `https://127.0.0.1:${port}`
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 })
  const signingKey = write('service-accounts.pem', privateKey.export({ type: 'pkcs1', format: 'pem' }))
  const etcd = start('etcd', {
    'data-dir': join(dir, 'etcd'),
    'listen-client-urls': etcdUrl,
    'advertise-client-urls': etcdUrl,
    'listen-peer-urls': peerUrl,
  })
  const api = start('kube-apiserver', {
    'etcd-servers': etcdUrl,
    'bind-address': '127.0.0.1',
    'advertise-address': '127.0.0.1',
    'secure-port': port,
    'endpoint-reconciler-type': 'none',
    'tls-cert-file': cert,
    'tls-private-key-file': key,
    'token-auth-file': write('tokens.csv', `${token},admin,admin,system:masters\n`),
    'authorization-mode': 'RBAC',
    'service-cluster-ip-range': '10.96.0.0/24',
    'service-account-issuer': server,
    'service-account-key-file': signingKey,
    'service-account-signing-key-file': signingKey,
  })

  const dispatcher = new Agent({ connect: { ca: readFileSync(cert) } })
  async function call(method: string, path: string, body?: unknown) {
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' }
    const answer = await fetch(server + path, { method, headers, body: JSON.stringify(body), dispatcher })
    const text = await answer.text()
    return { status: answer.status, text, body: (text.startsWith('{') ? JSON.parse(text) : text) as Json }
  }
  const kubeconfig = {
    'current-context': 'test',
    contexts: [{ name: 'test', context: { cluster: 'test', user: 'test' } }],
    clusters: [{ name: 'test', cluster: { server, 'certificate-authority': cert } }],
    users: [{ name: 'test', user: { token } }],
  }
  return {
    call,
    kubeconfig: write('kubeconfig', JSON.stringify(kubeconfig)),
    ready: () => api.waitUntil(async () => (await call('GET', '/readyz')).status === 200),
    async stop() {
      await dispatcher.destroy()
      await api.stop(0)
      await etcd.stop(0)
    },
  }
}
