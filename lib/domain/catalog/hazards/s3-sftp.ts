import { isOn, optionOf, type CamelConnector } from '@/lib/domain/catalog/camel/connector'
import { archiveLoop } from '@/lib/domain/catalog/checks/aws'
import type { Hazard } from '@/lib/domain/connector/hazard'

/** A name with an expression in it may differ from record to record. */
function oneObject(camel: CamelConnector): Hazard | undefined {
  const [key, name = ''] = optionOf(camel, 'keyName') ?? []
  if (!key || camel.system !== 'awss3' || camel.direction !== 'sink' || name.includes('{')) return undefined
  const message = 'Each record overwrites the one before. Clear the name to give each an object of its own.'
  return { key, message, deliberate: true }
}

/** The file Kamelets remember each name that they have read, unless told not to. */
function rememberedNames(camel: CamelConnector): Hazard | undefined {
  if (!camel.kamelet || !/^(sftp|ftps?)$/.test(camel.system) || !isOn(camel, 'delete')) return undefined
  if (optionOf(camel, 'idempotent')) return undefined
  return {
    key: `camel.kamelet.${camel.system}-source.idempotent`,
    message: 'A new file with the name of one that was read and deleted is skipped until the next restart.',
    fix: { label: 'Read every new file', value: 'false' },
  }
}

export const s3SftpHazards = (camel: CamelConnector): Hazard[] =>
  [archiveLoop, oneObject, rememberedNames].flatMap((find) => find(camel) ?? [])
