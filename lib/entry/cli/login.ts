import { spawn } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { createInterface } from 'node:readline'
import { challengeFor } from '@/lib/adapters/oidc/pkce'
import { requestOf } from '@/lib/contract/client'
import { LOGIN_PAGE } from '@/lib/contract/login-request'
import { accessRoutes } from '@/lib/contract/routes/access'
import { receiveCode } from './login-listener'
import { Client } from './remote/client'
import { readLogins, resolveServer, writeLogins, type Login } from './remote/credentials'
import { Failure } from './remote/failure'

/** The address is printed as well, so a machine that has no such program loses nothing. */
function openBrowser(page: string): void {
  const openers: Partial<Record<string, [string, ...string[]]>> = {
    darwin: ['open'],
    win32: ['rundll32', 'url.dll,FileProtocolHandler'],
  }
  const { BROWSER } = process.env
  const [program, ...args] = BROWSER ? [BROWSER] : (openers[process.platform] ?? ['xdg-open'])
  spawn(program, [...args, page], { stdio: 'ignore', detached: true })
    .on('error', () => {})
    .unref()
}

async function askForCode(): Promise<string> {
  const lines = createInterface({ input: process.stdin, output: process.stderr, prompt: 'Code: ' })
  lines.on('SIGINT', () => process.exit(130)).prompt()
  try {
    for await (const line of lines) if (line.trim()) return line.trim()
  } finally {
    lines.close()
    // A pipe that stays open would keep the command from ending.
    process.stdin.destroy()
  }
  throw new Failure('login', 'No code was given.')
}

/** Finds a wrong address before a browser does. Patchbay refuses this call in its own words. */
async function requirePatchbay(client: Client): Promise<void> {
  try {
    await client.send(requestOf(accessRoutes.getMe, {}), { timeoutMs: 15_000 })
  } catch (error) {
    if (error instanceof Failure && error.code === 'unauthenticated') return
    throw error
  }
  throw new Failure('bad-url', `${client.url} is not Patchbay's address: it asks for no sign-in.`)
}

/** Resolves to what kept the server from ending the token. */
async function endToken(url: string, { token, expires }: Login): Promise<Failure | undefined> {
  if (Date.parse(expires) <= Date.now()) return undefined
  try {
    await new Client({ url, token }).send(requestOf(accessRoutes.logOut, {}), { timeoutMs: 20_000 })
    return undefined
  } catch (error) {
    if (!(error instanceof Failure)) throw error
    return error.code === 'unauthenticated' ? undefined : error
  }
}

export async function login(given: string | undefined, options: { browser: boolean; paste?: boolean }): Promise<void> {
  const url = await resolveServer(given)
  const client = new Client({ url })
  // A damaged file is reported before anyone is sent to a browser.
  await readLogins()
  await requirePatchbay(client)

  const verifier = randomBytes(32).toString('base64url')
  const challenge = challengeFor(verifier)
  const page = `${url}${LOGIN_PAGE}?challenge=${challenge}`

  async function redeem(code: string): Promise<Login> {
    const issued = await client.call(accessRoutes.exchangeLoginCode, { body: { code, verifier } })
    const { servers } = await readLogins()
    await writeLogins({ current: url, servers: { ...servers, [url]: issued } })
    // No logout could reach the token that this one replaces.
    const failure = servers[url] && (await endToken(url, servers[url]))
    if (failure) console.error(`Warning: the earlier login was not ended. ${failure.message}`)
    return issued
  }
  function invite(port: number): void {
    const address = `${page}&port=${port}`
    console.error(`Confirm the login in a browser on this machine:\n\n  ${address}\n`)
    console.error('If your browser is on another machine, press Ctrl-C and add --paste.')
    if (options.browser) openBrowser(address)
  }

  if (options.paste) console.error(`Confirm the login in any browser, and paste the code that it shows:\n\n  ${page}\n`)
  const { name, expires } = await (options.paste ? askForCode().then(redeem) : receiveCode(challenge, invite, redeem))
  console.log(`Logged in to ${url} as ${name}, until ${expires}.`)
  if (process.env.PATCHBAY_TOKEN) console.error('Warning: PATCHBAY_TOKEN is set, and is used instead of this login.')
  const { PATCHBAY_URL } = process.env
  if (PATCHBAY_URL && !(URL.canParse(PATCHBAY_URL) && new URL(PATCHBAY_URL).origin === url))
    console.error('Warning: PATCHBAY_URL names another server, and commands go there.')
}

export async function logout(given: string | undefined): Promise<void> {
  const { current, servers } = await readLogins()
  if (Object.keys(servers).length === 0) return console.log('You are not logged in.')
  const url = await resolveServer(given)
  const { [url]: forgotten, ...others } = servers
  if (!forgotten) return console.log(`You are not logged in to ${url}.`)
  const failure = await endToken(url, forgotten)
  // `current` stays, or else the next command would go to a server that nobody chose.
  await writeLogins({ current, servers: others })
  if (!failure) return console.log(`Logged out of ${url}.`)
  const left = `The login is removed from this machine, but a copy of it may work until ${forgotten.expires}`
  throw new Failure('login', `${failure.message} ${left}. An admin can end it on the Sessions page.`)
}
