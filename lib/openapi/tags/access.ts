import { z } from 'zod'
import { codeRequestSchema, exchangeRequestSchema } from '@/lib/auth/login-request'
import type { exchangeCode } from '@/lib/auth/personal-tokens'
import { ACCESSES, type TeamRights } from '@/lib/connector/access'
import { meSchema } from '@/lib/connector/me'
import { listOf, maybeText, model, schemaOf, text, texts, time } from '@/lib/openapi/model'
import { refusals } from '@/lib/openapi/models/connector'
import { CLUSTER, ok, type Tag } from '@/lib/openapi/operation'
import type { Team } from '@/lib/registry/list-teams'

const me = model('Me', 'Who is calling.', meSchema, {
  id: "Stable: `user:` and the provider's `sub`, or `token:` and a service token's name.",
  name: 'What history shows.',
  teams: 'The teams in which the caller is an engineer.',
  expiresAt: 'When the session or token ends. Null if it never does.',
})

const rights = schemaOf<TeamRights>()({
  access: z.enum(ACCESSES),
  topicPrefixes: texts,
  readPrefixes: texts,
  secretPrefixes: texts,
})

const team = model(
  'Team',
  'A team on one cluster.',
  schemaOf<Team>()({ name: text, rights: rights.nullable(), refusals }),
  {
    rights: 'Null unless the caller is in the team, or an admin.',
    refusals: "What the caller may not do with the team's connectors.",
  },
)

const login = schemaOf<Awaited<ReturnType<typeof exchangeCode>>>()({ token: text, name: text, expires: time })

export const access: Tag = {
  name: 'Access',
  description: 'Who is calling, and what they may do.',
  operations: {
    'GET /api/v1/me': {
      id: 'getMe',
      summary: 'Read who is calling',
      who: 'anyone',
      answers: ok('The caller.', me),
    },
    [`GET ${CLUSTER}/teams`]: {
      id: 'listTeams',
      summary: "List the teams, and the caller's rights in each",
      who: 'anyone',
      answers: ok('The teams, and how to ask for access.', listOf(team).extend({ accessHelp: maybeText })),
    },
    'POST /api/v1/login/code': {
      id: 'issueLoginCode',
      summary: 'Confirm a login of the command line',
      details: 'The page that `patchbay login` opens calls this.',
      who: 'session',
      body: codeRequestSchema,
      example: { body: { challenge: 'E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM' } },
      answers: ok('A code to exchange for a token.', z.object({ code: text })),
      problems: { 403: 'The request has a token, and a token cannot make another.' },
    },
    'POST /api/v1/login/token': {
      id: 'exchangeLoginCode',
      summary: 'Exchange a login code for a personal token',
      details: 'The code and its verifier are the proof.',
      who: 'public',
      body: exchangeRequestSchema,
      example: { body: { code: 'CODE', verifier: 'dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk' } },
      answers: ok('The token, which ends with the session that confirmed it.', login),
      problems: { 400: 'The body is not JSON, or the code is wrong or has expired.' },
    },
  },
}
