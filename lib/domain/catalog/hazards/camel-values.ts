import { checkCamelValues } from '@/lib/domain/catalog/camel-values/check-values'
import type { CamelConnector } from '@/lib/domain/catalog/camel/connector'
import { kameletSecretKeys } from '@/lib/domain/catalog/checks/kamelet'
import { catalogSecretKeys } from '@/lib/domain/catalog/secret-keys'
import type { Hazard } from '@/lib/domain/connector/hazard'
import { findSecrets } from '@/lib/domain/secrets/secrets'

/** Values that a save would refuse today, in a connector that has them already. */
export function camelValueHazards({ config }: CamelConnector): Hazard[] {
  // Finding secrets costs more than the check, which most configs pass.
  if (checkCamelValues(config, new Set()).length === 0) return []
  const declared = new Set([...catalogSecretKeys(config), ...kameletSecretKeys(config)])
  return checkCamelValues(config, findSecrets(config, declared))
}
