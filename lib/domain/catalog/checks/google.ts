import { z } from 'zod'
import type { FieldError } from '@/lib/base/problem'
import { asCamel, isOn, optionOf, type CamelConnector } from '@/lib/domain/catalog/camel/connector'
import type { Config } from '@/lib/domain/connector/config'
import { referencesIn } from '@/lib/domain/secrets/references'

const keyFileSchema = z.object({ project_id: z.string() })

/** Undefined for a key that is hidden, a reference or malformed. */
function projectOfKey(base64: string): string | undefined {
  try {
    return keyFileSchema.parse(JSON.parse(atob(base64))).project_id
  } catch {
    return undefined
  }
}

/** Camel's BigQuery client is never given the project, so it takes the one in the key file. */
export function foreignProject(camel: CamelConnector): FieldError | undefined {
  if (camel.system !== 'googlebigquery') return undefined
  const [key, project = ''] = optionOf(camel, 'projectId') ?? []
  const own = projectOfKey(optionOf(camel, 'serviceAccountKey')?.[1] ?? '')
  if (!key || !own || own === project || referencesIn(project).length > 0) return undefined
  const message =
    "The service account belongs to another project, and this plugin would write to that one's table. Use the key of an account in this project."
  return { key, message }
}

/** An archived object keeps its name, so in its own bucket the copy is the object, which is then deleted. */
export function archiveInPlace(camel: CamelConnector): FieldError | undefined {
  if (camel.system !== 'googlestorage' || !isOn(camel, 'moveAfterRead')) return undefined
  const [key, archive] = optionOf(camel, 'destinationBucket') ?? []
  if (!key || archive !== optionOf(camel, 'bucketNameOrArn')?.[1]) return undefined
  return { key, message: 'Use another bucket: in this one, each object would be copied onto itself and then deleted.' }
}

/** What cannot work on Camel's Google connectors. No message quotes a value. */
export function checkGoogle(config: Config): FieldError[] {
  const camel = asCamel(config)
  return camel ? [foreignProject, archiveInPlace].flatMap((check) => check(camel) ?? []) : []
}
