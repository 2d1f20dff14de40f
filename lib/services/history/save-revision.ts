import type { Revision } from '@/lib/adapters/records/revision'
import { invalid, type FieldError } from '@/lib/base/problem'
import type { RestorePreview, SecretSource } from '@/lib/contract/schemas/history'
import { isAdmin, type Caller } from '@/lib/domain/access/caller'
import { mapConfig, valueAt, type Config } from '@/lib/domain/connector/config'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { keepSecrets } from '@/lib/domain/secrets/kept-secrets'
import { allMarks } from '@/lib/domain/secrets/marks'
import { isReference } from '@/lib/domain/secrets/references'
import { HIDDEN } from '@/lib/domain/secrets/secrets'
import type { App } from '@/lib/services/app'
import { saveConnector, type Saved } from '@/lib/services/connectors/save'
import { validateConnector } from '@/lib/services/connectors/validate'
import { shownConfig } from '@/lib/services/read-model/connector-view'
import { marksSince } from '@/lib/services/read-model/past-secrets'
import type { Save } from '@/lib/services/save/decide'
import { opened } from '@/lib/services/secrets/opened'
import type { Current } from '@/lib/services/write/commit'
import { compare } from './compare'

/** What a rollback and a restore share: an earlier revision, turned into an ordinary save. */

export interface SecretChoice {
  secrets: SecretSource
  /** Secrets entered again, by config key. */
  entered?: Config
}

export interface RevisionSave {
  connectorKey: ConnectorKey
  save: Save
  /** The revision's secrets, which may be entered again. */
  secretKeys: string[]
  /** It holds secrets of an outside write, which a preview must not hand to that write's addresses. */
  unverified?: boolean
  /** Why the revision's own secrets cannot be used. The save is not even validated then. */
  blocked?: Pick<RestorePreview, 'errors' | 'changes'>
}

export function planRevisionSave(
  app: App,
  caller: Caller,
  { connectorKey, cluster, record }: Current,
  revision: Revision,
  { secrets, entered = {} }: SecretChoice,
  rest: Omit<Save, 'config'>,
): RevisionSave {
  const marks = allMarks(revision.markedSecret, marksSince(app, connectorKey))
  const shown = shownConfig(cluster, revision, marks)
  const secretKeys = Object.keys(shown).filter((key) => shown[key] === HIDDEN)
  const strangers = Object.keys(entered).filter((key) => !secretKeys.includes(key))
  if (strangers.length > 0)
    throw invalid(strangers.map((key) => ({ key, message: 'This revision has no such secret.' })))
  const sent = { ...shown, ...entered }
  const plan = (config: Config): RevisionSave => {
    const literal = secretKeys.filter((key) => !isReference(config[key]!))
    return { connectorKey, secretKeys, save: { ...rest, config, secretKeys: literal, inheritedMarks: marks } }
  }

  if (secrets === 'current') {
    // A secret that has since become a reference stays one. The save decides whether the others may be kept.
    const today = (key: string): string => valueAt(record?.config ?? {}, key) ?? ''
    return plan(mapConfig(sent, (value, key) => (value === HIDDEN && isReference(today(key)) ? today(key) : value)))
  }

  // A secret can be an address too, so entering one is held to the same rule as in an edit.
  const { config, kept, errors } = keepSecrets(sent, opened(app, connectorKey, revision.config), shown)
  // Whoever wrote straight to the topic could have put a copied sealed value beside an address of their own.
  const unverified = revision.author === null && kept.length > 0
  const distrusted = (unverified && !isAdmin(caller) ? kept : []).map((key): FieldError => ({
    key,
    message: 'This revision is unverified, so enter its secret again.',
  }))
  if (errors.length + distrusted.length === 0) return { ...plan(config), unverified }
  const { changes } = compare(app, connectorKey, record ?? null, revision)
  return { ...plan(sent), blocked: { errors: [...errors, ...distrusted], changes } }
}

export async function previewRevisionSave(
  app: App,
  caller: Caller,
  { connectorKey, save, secretKeys, unverified, blocked }: RevisionSave,
): Promise<RestorePreview> {
  if (blocked) return { warnings: [], hints: [], checkedByConnect: false, needsReview: false, ...blocked, secretKeys }
  return {
    ...(await validateConnector(app, caller, connectorKey, { ...save, withoutConnect: unverified })),
    secretKeys,
  }
}

export function saveRevision(app: App, caller: Caller, { connectorKey, save, blocked }: RevisionSave): Promise<Saved> {
  if (blocked) throw invalid(blocked.errors)
  return saveConnector(app, caller, connectorKey, save)
}
