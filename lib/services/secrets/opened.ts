import type { Runtime } from '@/lib/adapters/runtime'
import { mapConfig, type Config } from '@/lib/domain/connector/config'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { isSealed } from '@/lib/domain/secrets/secrets'

/** A stored config with its secrets in clear. A value that no key opens stays sealed. */
export const opened = ({ keyring }: Runtime, connectorKey: ConnectorKey, stored: Config = {}): Config =>
  mapConfig(stored, (value, key) => (isSealed(value) ? (keyring.open(connectorKey, key, value) ?? value) : value))
