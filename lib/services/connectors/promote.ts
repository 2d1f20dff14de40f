import { invalid, Problem, type FieldError } from '@/lib/base/problem'
import type { Promotion, PromotionPreview } from '@/lib/contract/schemas/promotion'
import type { Caller } from '@/lib/domain/access/caller'
import { withRegistry } from '@/lib/domain/catalog/avro'
import { deadLetterTopicOf } from '@/lib/domain/catalog/dead-letter-topic'
import { promotedConfig, type KeyChoice } from '@/lib/domain/catalog/editing/promoted-config'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { matchesGlob } from '@/lib/domain/patterns/glob'
import { isAddress } from '@/lib/domain/secrets/kept-secrets'
import { clusterOf, type App } from '@/lib/services/app'
import { withOwnTopic } from '@/lib/services/dead-letters/topic-name'
import { decideSave } from '@/lib/services/save/decide'
import { withoutFilledIn } from '@/lib/services/save/fill-in'
import type { ConfigInput } from '@/lib/services/save/prepare'
import {
  atRevision,
  catchUp,
  change,
  checkPrecondition,
  readCurrent,
  requireConnector,
  type Current,
} from '@/lib/services/write/commit'
import { commitSave, type Saved } from './save'
import { validateConnector } from './validate'

async function readSource(app: App, from: ConnectorKey, { to, sourceRevision }: Promotion): Promise<Current> {
  if (to === from.cluster) throw invalid([{ key: 'to', message: `It is on ${to} already. Name another cluster.` }])
  await catchUp(app, clusterOf(app, from.cluster))
  const source = readCurrent(app, from)
  requireConnector(source)
  if (!source.record || source.held) {
    throw new Problem('conflict', `"${from.name}" has no accepted record on ${from.cluster} to promote.`)
  }
  checkPrecondition(source, sourceRevision ? { ifMatch: [sourceRevision] } : {})
  return source
}

interface PromotedConfig {
  draft: ConfigInput
  choices: KeyChoice[]
  errors: FieldError[]
}

function plan(app: App, source: Current, target: Current, promotion: Promotion): PromotedConfig {
  const { addresses, perCluster } = app.settings.promotion
  const own = withOwnTopic(app, source.connector!, {
    ...target.connectorKey,
    team: (target.record ?? source.record!).team,
    config: withoutFilledIn(app.settings, source.connectorKey, source.connector!.config),
  })
  // A target that has a dead-letter topic would lose sight of the dead letters in it.
  const keepsTopic = Boolean(target.record && deadLetterTopicOf(target.record.config))
  const { config, choices, errors } = promotedConfig(
    withRegistry(own, source.cluster.settings.schemaRegistry, target.cluster.settings.schemaRegistry),
    target.record && withoutFilledIn(app.settings, target.connectorKey, target.connector!.config),
    (key, value) =>
      (keepsTopic && key.startsWith('errors.deadletterqueue.')) ||
      (addresses && isAddress(key, value)) ||
      perCluster.some((pattern) => matchesGlob(key, pattern)),
    promotion,
  )
  const team = target.record ? undefined : source.record!.team
  // A plugin may sign in while it validates, which it must not do with halves of two logins.
  const withoutConnect = errors.length > 0
  return { draft: { config, team, inheritedMarks: source.connector!.markedSecret, withoutConnect }, choices, errors }
}

export async function previewPromotion(
  app: App,
  caller: Caller,
  from: ConnectorKey,
  promotion: Promotion,
): Promise<PromotionPreview> {
  const source = await readSource(app, from, promotion)
  const target = readCurrent(app, { cluster: promotion.to, name: from.name })
  const { draft, choices, errors } = plan(app, source, target, promotion)
  const validation = await validateConnector(app, caller, target.connectorKey, draft)
  return {
    ...validation,
    errors: [...errors, ...validation.errors.filter(({ key }) => !errors.some((error) => error.key === key))],
    sourceRevision: source.record!.revision,
    targetRevision: target.connector?.revision ?? null,
    choices,
  }
}

/** An ordinary save on the target, under its roles, policy and review. The target keeps its team and run state. */
export async function promoteConnector(
  app: App,
  caller: Caller,
  from: ConnectorKey,
  promotion: Promotion,
): Promise<Saved> {
  const { to, targetRevision } = promotion
  const source = await readSource(app, from, promotion)
  const comment = [`Promoted from ${from.cluster}.`, promotion.comment].filter(Boolean).join(' ')

  return change(app, { cluster: to, name: from.name }, async (target) => {
    const { draft, errors } = plan(app, source, target, promotion)
    if (errors.length > 0) throw invalid(errors)
    const save = { ...draft, ...atRevision(targetRevision), action: 'promote', comment }
    return commitSave(app, caller, await decideSave(app, caller, target, save))
  })
}
