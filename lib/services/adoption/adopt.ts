import { invalid, Problem } from '@/lib/base/problem'
import type { Adopt, Adopted, AdoptionReport } from '@/lib/contract/schemas/adoption'
import { authorise, requireAdmin } from '@/lib/domain/access/access'
import type { Caller } from '@/lib/domain/access/caller'
import { evaluatePolicy } from '@/lib/domain/policy/evaluate'
import { clusterOf, type App } from '@/lib/services/app'
import { matchingConnectors } from '@/lib/services/connectors/list'
import { policyContextOf } from '@/lib/services/save/policy-context'
import { changeEach } from '@/lib/services/write/change-each'
import type { Current } from '@/lib/services/write/commit'
import type { Message } from '@/prisma-free-state/types'
import { adoptionMessages, configToAdopt, adoptedRevision } from './adopted-record'
import { readMapping, ruleFinder } from './mapping'
import { readConnect } from './read-connect'

type AdoptionDetails = Omit<Adopted, 'cluster' | 'name' | 'outcome' | 'message' | 'team'>
const NO_DETAILS: AdoptionDetails = { state: null, sealedKeys: [], maskedKeys: [], violations: [] }

function requireUnmanaged({ connectorKey, cluster, connector }: Current): void {
  if (connector?.sync !== 'unmanaged')
    throw new Problem('conflict', connector ? 'It is in the registry already.' : 'Kafka Connect does not have it.')
  // Under the old claim, the new record would count as a change, and be applied.
  if (cluster.stored(connectorKey.name).claim)
    throw new Problem('conflict', 'It is still being released. Try again shortly.')
}

/** Writes a record for each unmanaged connector that a rule matches. Nothing is written to Connect. */
export async function adoptConnectors(
  app: App,
  caller: Caller,
  clusterName: string,
  adopt: Adopt,
): Promise<AdoptionReport> {
  requireAdmin(caller)
  const cluster = clusterOf(app, clusterName)
  if (!adopt.dryRun) authorise(caller, cluster.rights, 'edit', null)

  const teams = Object.keys(app.settings.teams)
  const unknown = adopt.rules?.find(({ team }) => !teams.includes(team))
  if (unknown) throw invalid([{ key: 'team', message: `There is no team "${unknown.team}".` }])
  const rules = [...(adopt.rules ?? []), ...readMapping(adopt.mapping ?? '', teams)]
  if (rules.length === 0)
    throw invalid([{ key: 'rules', message: 'Give at least one name or pattern, with its team.' }])

  const ruleFor = ruleFinder(rules)
  const names =
    adopt.names ?? matchingConnectors(app, { cluster: clusterName, sync: 'unmanaged' }).map(({ name }) => name)
  const matched = new Map(
    names.flatMap((name) => {
      const rule = ruleFor(name)
      return rule ? [[name, rule] as const] : []
    }),
  )
  const secrets = new Map(adopt.secrets?.map(({ name, values }) => [name, values]))
  const find = await readConnect(cluster)
  const details = new Map<string, AdoptionDetails>()

  async function decide(current: Current): Promise<Message[]> {
    const { name } = current.connectorKey
    requireUnmanaged(current)
    const [found, { team }] = [find(name), matched.get(name)!]
    const adopted = await configToAdopt(current, found, secrets.get(name))
    const { config, secretKeys, missing: maskedKeys, state = null } = adopted
    const violations = evaluatePolicy(policyContextOf(app, cluster), { name, team, config, secretKeys })
    details.set(name, { state, sealedKeys: [...secretKeys], maskedKeys, violations })
    return adoptionMessages(app, caller, current, {
      action: 'adopt',
      after: adoptedRevision(app, caller, current, adopted, team),
      comment: adopt.comment,
      adopts: { fingerprint: found.fingerprint, overwrite: false },
    })
  }

  const connectorKeys = [...matched.keys()].map((name) => ({ cluster: clusterName, name }))
  const results = await changeEach(app, connectorKeys, decide, adopt.dryRun)
  const used = new Set(matched.values())
  return {
    items: results.map((result) => ({
      ...result,
      team: matched.get(result.name)!.team,
      ...(details.get(result.name) ?? NO_DETAILS),
    })),
    unusedPatterns: rules.filter((rule) => !used.has(rule)).map(({ pattern }) => pattern),
  }
}
