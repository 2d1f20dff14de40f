import type { CamelConnector } from '@/lib/catalog/camel-connector'
import { checkCamelValues } from '@/lib/catalog/camel-values/check-values'
import { kameletSecretKeys } from '@/lib/catalog/check-kamelet'
import { catalogSecretKeys } from '@/lib/catalog/secret-keys'
import type { Hazard } from '@/lib/connector/hazard'
import { findSecrets } from '@/lib/connector/secrets'

/** Values that a save would refuse today, in a connector that has them already. */
export function camelValueHazards({ config }: CamelConnector): Hazard[] {
  // Finding secrets costs more than the check, which most configs pass.
  if (checkCamelValues(config, new Set()).length === 0) return []
  const declared = new Set([...catalogSecretKeys(config), ...kameletSecretKeys(config)])
  return checkCamelValues(config, findSecrets(config, declared))
}
