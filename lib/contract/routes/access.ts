import { z } from 'zod'
import { codeRequestSchema, exchangeRequestSchema, loginSchema } from '@/lib/contract/login-request'
import { refusals } from '@/lib/contract/models/connector'
import { listOf, maybeText, model, schemaOf, text, texts } from '@/lib/contract/models/model'
import { CLUSTER, comment, done, ok, type Routes } from '@/lib/contract/route'
import { meSchema } from '@/lib/contract/schemas/me'
import { endedSchema, signedInSchema } from '@/lib/contract/schemas/signed-in'
import { ACCESSES, type TeamRights } from '@/lib/domain/access/access'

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

const team = model('Team', 'A team on one cluster.', z.object({ name: text, rights: rights.nullable(), refusals }), {
  rights: 'Null unless the caller is in the team, or an admin.',
  refusals: "What the caller may not do with the team's connectors.",
})

const signedIn = model('SignedIn', 'Someone with a session or a personal token.', signedInSchema, {
  id: "`user:` and the provider's `sub`.",
  sessions: 'How many browsers are signed in.',
  tokens: 'How many personal tokens work.',
  signedInAt: 'Their latest sign-in.',
  expiresAt: 'When the last of these runs out.',
  checkedAt: 'When the provider last confirmed the one that has waited longest.',
  recheck: 'Whether a change at the provider reaches them all in time, or why not.',
})

export const accessRoutes = {
  getMe: {
    method: 'GET',
    path: '/api/v1/me',
    summary: 'Read who is calling',
    who: 'anyone',
    answers: ok('The caller.', me),
  },
  listTeams: {
    method: 'GET',
    path: `${CLUSTER}/teams`,
    summary: "List the teams, and the caller's rights in each",
    who: 'anyone',
    answers: ok('The teams, and how to ask for access.', listOf(team).extend({ accessHelp: maybeText })),
  },
  issueLoginCode: {
    method: 'POST',
    path: '/api/v1/login/code',
    summary: 'Confirm a login of the command line',
    details: 'The page that `patchbay login` opens calls this.',
    who: 'session',
    body: codeRequestSchema,
    example: { body: { challenge: 'E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM' } },
    answers: ok('A code to exchange for a token.', z.object({ code: text })),
    problems: { 403: 'The request has a token, and a token cannot make another.' },
  },
  exchangeLoginCode: {
    method: 'POST',
    path: '/api/v1/login/token',
    summary: 'Exchange a login code for a personal token',
    details: 'The code and its verifier are the proof.',
    who: 'public',
    body: exchangeRequestSchema,
    maxBodyMib: 1,
    example: { body: { code: 'CODE', verifier: 'dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk' } },
    answers: ok('The token, which expires when the session that confirmed it does.', loginSchema),
    problems: { 400: 'The body is not JSON, or the code is wrong, used or expired.' },
  },
  logOut: {
    method: 'POST',
    path: '/api/v1/logout',
    summary: 'End the personal token or session that makes this call',
    who: 'anyone',
    answers: done('It has ended, on every replica.'),
    problems: { 409: 'The caller is a service token, which only the settings can end.' },
  },
  listSignedIn: {
    method: 'GET',
    path: '/api/v1/sessions',
    summary: 'List who is signed in',
    who: 'admin',
    answers: ok('The people, by name.', listOf(signedIn)),
  },
  endSessions: {
    method: 'POST',
    path: '/api/v1/sessions/end',
    summary: "End all of one person's sessions and personal tokens",
    details: 'They can sign in again, unless the identity provider refuses them.',
    who: 'admin',
    body: z.strictObject({ id: z.string().min(1), comment }),
    notes: { id: "The person's id, as the list gives it." },
    example: { body: { id: 'user:248289761001', comment: 'Lost a laptop' } },
    answers: ok('How many have ended.', endedSchema),
    problems: { 404: 'That person is not signed in.' },
  },
} as const satisfies Routes
