import { randomBytes } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { parse } from 'yaml'
import type { Deployment } from '@/e2e/support/deployment'
import { unique } from '@/e2e/support/names'
import { run, type Keycloak } from './keycloak-server'

export const PASSWORD = 'made-up-password'

/** The code block in this language, from the docs' section on Keycloak. */
function documented(language: 'sh' | 'yaml') {
  const page = readFileSync(new URL('../../docs/sso.md', import.meta.url), 'utf8')
  const section = page.split(/^## /m).find((each) => each.startsWith('Keycloak\n'))!
  return section.split(`\`\`\`${language}\n`)[1]!.split('```')[0]!
}

/** Makes a new realm, runs the docs' commands on it, and gives the deployment the docs' settings. */
export async function createRealm(keycloak: Keycloak, patchbay: Deployment) {
  const realm = unique('realm')
  const request = (method: string, path: string, body?: object) => keycloak.request(method, `/${realm}${path}`, body)
  await keycloak.request('POST', '', { realm, enabled: true })

  const variables = {
    KEYCLOAK_URL: keycloak.url,
    REALM: realm,
    PATCHBAY_URL: patchbay.url,
    OIDC_SECRET: randomBytes(16).toString('hex'),
  }
  const logIn = `kcadm.sh config credentials --server "$KEYCLOAK_URL" --realm master --user ${keycloak.admin.username}`
  await run('sh', ['-ec', `${logIn}\n${documented('sh')}`], {
    cwd: patchbay.dir,
    env: {
      ...process.env,
      ...variables,
      PATH: `${join(keycloak.home, 'bin')}${delimiter}${process.env.PATH}`,
      KC_CLI_PASSWORD: keycloak.admin.password,
      // `kcadm.sh` keeps its login under the home folder.
      KC_OPTS: `-XX:TieredStopAtLevel=1 -Duser.home=${patchbay.dir}`,
    },
  })
  const { auth, teams } = parse(documented('yaml').replace(/\$\{(\w+)\}/g, (_, name) => variables[name]))
  await patchbay.configure((settings) => Object.assign(settings, { auth, teams }))

  const groups = new Map<string, string>()
  async function groupAt(path: string): Promise<string> {
    if (!groups.has(path)) {
      const [, parent, name] = /^(.*)\/(.*)$/.exec(path)!
      const under = parent ? `/groups/${await groupAt(parent)}/children` : '/groups'
      groups.set(path, (await request('POST', under, { name })).id!)
    }
    return groups.get(path)!
  }

  async function addUser(username: string, paths: string[], { emailVerified = true } = {}) {
    const { id } = await request('POST', '/users', {
      username,
      email: `${username}@example.com`,
      emailVerified,
      firstName: username,
      lastName: 'Example',
      enabled: true,
      credentials: [{ type: 'password', value: PASSWORD }],
    })
    const user = {
      join: async (path: string) => request('PUT', `/users/${id}/groups/${await groupAt(path)}`),
      leave: async (path: string) => request('DELETE', `/users/${id}/groups/${await groupAt(path)}`),
      disable: () => request('PUT', `/users/${id}`, { enabled: false }),
    }
    for (const path of paths) await user.join(path)
    return user
  }

  const [client] = (await request('GET', '/clients?clientId=patchbay')).body
  const scope = (await request('GET', '/client-scopes')).body.find(({ name }) => name === 'groups')
  return {
    addUser,
    secret: variables.OIDC_SECRET,
    /** Leaves the realm as a new one is. */
    deleteGroupsScope: () => request('DELETE', `/client-scopes/${scope.id}`),
    /** The realm still lists the scope. */
    detachGroupsScope: () => request('DELETE', `/clients/${client.id}/optional-client-scopes/${scope.id}`),
    async turnFullPathsOff() {
      const [mapper] = scope.protocolMappers
      const config = { ...mapper.config, 'full.path': 'false' }
      await request('PUT', `/client-scopes/${scope.id}/protocol-mappers/models/${mapper.id}`, { ...mapper, config })
    },
    replaceSecret: () => request('POST', `/clients/${client.id}/client-secret`),
  }
}
