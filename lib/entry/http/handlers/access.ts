import { Problem } from '@/lib/base/problem'
import type { accessRoutes } from '@/lib/contract/routes/access'
import type { Handlers } from '@/lib/entry/http/handler'
import { readyApp, serving } from '@/lib/entry/server/process'
import { endSessions } from '@/lib/services/sessions/end'
import { listSignedIn } from '@/lib/services/sessions/list'
import { exchangeCode, issueCode } from '@/lib/services/sessions/personal-tokens'
import { listTeams } from '@/lib/services/teams/list'

export const accessHandlers: Handlers<typeof accessRoutes> = {
  getMe: ({ caller: { id, name, roles, teams }, endsAt }) => {
    return { id, name, roles, teams, expiresAt: Number.isFinite(endsAt) ? new Date(endsAt).toISOString() : null }
  },
  listTeams: ({ app, caller, params }) => ({
    items: listTeams(app, caller, params.cluster),
    accessHelp: app.settings.accessHelp ?? null,
  }),
  issueLoginCode: async ({ app, credential, body }) => ({
    code: await issueCode(app.settings, credential!, body.challenge),
  }),
  async exchangeLoginCode({ body: { code, verifier } }) {
    const { settings, log } = serving()
    const login = await exchangeCode(settings, readyApp().sessions, code, verifier)
    log.info({ user: login.name, expires: login.expires }, 'a personal token was issued')
    return login
  },
  async logOut({ app, credential }) {
    if (!credential) throw new Problem('conflict', 'A service token ends when its entry is taken out of the settings.')
    await app.sessions.end(credential)
  },
  listSignedIn: async ({ app, caller }) => ({ items: await listSignedIn(app, caller) }),
  endSessions: ({ app, caller, body }) => endSessions(app, caller, body),
}
