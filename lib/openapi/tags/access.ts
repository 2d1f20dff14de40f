import { z } from 'zod'
import { ACCESSES, type TeamRights } from '@/lib/connector/access'
import { meSchema } from '@/lib/connector/me'
import { listOf, maybeText, model, schemaOf, text, texts } from '@/lib/openapi/model'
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
  },
}
