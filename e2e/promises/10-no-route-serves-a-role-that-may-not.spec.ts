import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'
import { departures, isDocumented } from '@/e2e/support/openapi'
import { PUBLIC_PAGES, ROUTES, type RouteAccess, type World } from '@/e2e/support/route-table'
import { TAGS } from '@/lib/contract/routes'
import { ACCOUNT_NAMES, type Account } from '@/lib/entry/demo/accounts'

const root = join(import.meta.dirname, '../..')
const filesIn = (folder: string) =>
  readdirSync(join(root, folder), { recursive: true }).map((file) => join(folder, String(file)))
const pathOf = (file: string) =>
  dirname(file)
    .slice('app'.length)
    .replace(/\/\([^)]+\)/g, '') || '/'

const pages = filesIn('app')
  .filter((file) => /\/page\.\w+$/.test(file))
  .map(pathOf)

test('the table has every declared route, and the build has no other handler and no server action', () => {
  const declared = TAGS.flatMap(({ routes }) => Object.values(routes)).map(
    ({ method, path }) => `${method} ${path.replaceAll('{', '[').replaceAll('}', ']')}`,
  )
  expect(Object.keys(ROUTES)).toEqual(expect.arrayContaining(declared))
  // One file serves all of the Connect-compatible API, so lib/entry/compat/routes.test.ts checks those rows.
  const files = filesIn('app').filter((file) => /\/route\.\w+$/.test(file))
  expect(Object.keys(ROUTES).map((route) => route.split(' ')[1])).toEqual(expect.arrayContaining(files.map(pathOf)))
  const manifest = readFileSync(join(root, 'dist/web/.next/server/server-reference-manifest.json'), 'utf8')
  const { node, edge } = JSON.parse(manifest)
  expect({ node, edge }).toEqual({ node: {}, edge: {} })
})

test('no route, page or stream does anything for a caller whose role does not allow it', async ({
  deploy,
  stack,
  connectProxy,
  kcat,
}) => {
  const patchbay = await deploy({
    settings(s) {
      s.clusters = { dev: { url: connectProxy.url }, prod: { url: connectProxy.url, review: true } }
    },
  })
  const [engineer, name] = [patchbay.api('engineer'), unique('roles')]
  const file = join(stack.secretsDir, 'payments', `${name}.properties`)
  mkdirSync(dirname(file), { recursive: true })
  writeFileSync(file, 'password=x')
  const reference = `file:${file}:password`
  const config = timerConfig('payments.roles', { 'db.password': `\${${reference}}` })
  const { revision } = (await patchbay.api('admin').put(name, { config, team: 'payments', state: 'stopped' })).body
  await expect.poll(async () => (await engineer.get(name)).body.sync).toBe('synced')
  const asked = await patchbay
    .api('engineer', { cluster: 'prod' })
    .put(unique('asked'), { config: timerConfig('payments.roles') })
  const request = (await engineer.request('GET', asked.headers.location)).body
  const world: World = { name, config, revision, reference, id: request.id, requestRevision: request.revision }

  const params = { cluster: 'dev', name, id: world.id, plugin: 'CamelSource', card: 'timer-source', task: '0' }
  const fill = (path: string) => path.replace(/\[([^\]]+)\]/g, (_, param) => params[param] ?? 'nothing')
  async function call(route: string, row: RouteAccess, account: Account | null, rawBody?: string) {
    const [method, path] = route.split(' ')
    const response = await fetch(`${patchbay.url}${fill(path)}?${new URLSearchParams(row.query?.(world))}`, {
      method,
      headers: account ? { authorization: `Bearer ${patchbay.tokens[account]}` } : {},
      body: rawBody ?? (row.body && JSON.stringify(row.body(world))),
      redirect: 'manual',
    })
    const streams = response.headers.get('content-type') === 'text/event-stream'
    const text = streams ? await response.body.cancel().then(() => '') : await response.text()
    expect.soft(departures(route, response, text), `${route} as ${account}, against the OpenAPI document`).toEqual([])
    const refused =
      row.perItem &&
      response.ok &&
      JSON.parse(text).items.every(({ outcome, message }) => outcome === 'refused' && /This needs/.test(message))
    return refused ? 403 : response.status
  }
  const guarded = Object.entries(ROUTES).filter(([, { may }]) => may !== 'public')
  const written = async () => {
    const topics = [
      patchbay.registry('dev'),
      patchbay.registry('prod'),
      patchbay.topics.control,
      patchbay.topics.history,
    ]
    const counts = await Promise.all(topics.map(async (topic) => (await kcat.read(topic, 'read_uncommitted')).length))
    return [...counts, connectProxy.calls.filter(({ method }) => method !== 'GET').length]
  }

  const before = await written()
  for (const [route, row] of guarded) {
    expect.soft(await call(route, row, null), `${route} without a sign-in`).toBe(401)
    for (const account of ACCOUNT_NAMES.filter((each) => !row.may.includes(each))) {
      expect.soft(await call(route, row, account), `${route} as ${account}`).toBe(403)
      // The path alone rules this caller out, so a body that is not even JSON makes no difference.
      if (route.includes(' /api/') && !route.startsWith('GET') && !row.bodyDecides)
        expect.soft(await call(route, row, account, '{'), `${route} as ${account}, with a bad body`).toBe(403)
    }
  }
  for (const path of pages.filter((each) => !PUBLIC_PAGES.includes(each))) {
    // A navigation within the app asks for the page alone, so its layout's check does not run.
    for (const headers of [{}, { rsc: '1' }]) {
      const response = await fetch(patchbay.url + fill(path), { headers })
      const text = await response.text()
      expect.soft(response.url.includes('/sign-in') || /NEXT_REDIRECT[^"]*\/sign-in/.test(text), path).toBe(true)
      expect.soft(text, path).not.toContain('payments.roles')
    }
  }
  expect(await written()).toEqual(before)

  for (const route of Object.keys(ROUTES).filter((each) => ROUTES[each].may === 'public' && isDocumented(each))) {
    expect.soft(await call(route, ROUTES[route], null), route).toBeLessThan(500)
  }
  for (const [route, row] of guarded) {
    if (row.dryRuns) {
      const body = () => ({ ...(row.body?.(world) as object), dryRun: true })
      expect.soft(await call(route, { ...row, body }, 'admin'), `${route} as a dry run`).toBe(200)
    }
    for (const account of row.may as Account[]) {
      const status = await call(route, row, account)
      if (status !== row.alsoAnswers)
        expect.soft(String(status), `${route} as ${account}`).toMatch(/^(2..|404|409|412)$/)
    }
  }
})
