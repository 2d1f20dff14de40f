import {
  createCipheriv,
  createDecipheriv,
  createHmac,
  createSecretKey,
  hkdfSync,
  randomBytes,
  timingSafeEqual,
  type KeyObject,
} from 'node:crypto'
import { mapConfig, type Config } from '@/lib/domain/connector/config'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { isSealed, SEALED_PREFIX } from '@/lib/domain/secrets/secrets'

const NONCE_BYTES = 12
const TAG_BYTES = 16
/** No config key can equal this, so a sealed config value never opens as a note. */
const NOTE_KEY = null

export type Opened = { config: Config; reason?: undefined } | { config?: undefined; reason: string }

function derive(key: string, purpose: string, bytes: number): Buffer {
  return Buffer.from(hkdfSync('sha256', Buffer.from(key, 'base64'), '', `patchbay ${purpose}`, bytes))
}

/** Binds a sealed value to its connector and config key, so that a copy anywhere else does not open. */
const associatedData = ({ cluster, name }: ConnectorKey, key: string | null): string =>
  JSON.stringify([cluster, name, key])

/** The key that a value names, if it is sealed. */
export const keyIdOf = (value: string): string | undefined =>
  isSealed(value) ? /^1:([0-9a-f]{8}):/.exec(value.slice(SEALED_PREFIX.length))?.[1] : undefined

/** Seals with the first key and opens with any: `patchbay:sealed:1:<keyId>:<base64url(nonce, ciphertext, tag)>`. */
export class Keyring {
  /** The current one first. */
  readonly keyIds: string[]
  readonly currentKeyId: string
  private readonly sealingKeys: Map<string, KeyObject>
  private readonly signingKeys: Map<string, KeyObject>
  private readonly derived = new Map<string, string[]>()

  constructor(private readonly keys: readonly string[]) {
    const subkeys = (purpose: string): Map<string, KeyObject> =>
      new Map(keys.map((key) => [derive(key, 'key id', 4).toString('hex'), createSecretKey(derive(key, purpose, 32))]))
    this.sealingKeys = subkeys('seal')
    this.signingKeys = subkeys('header')
    this.keyIds = [...this.sealingKeys.keys()]
    this.currentKeyId = this.keyIds[0]!
  }

  /** One secret per key, the current one first, for a use other than sealing. */
  secretsFor(purpose: 'session' | 'offsets' | 'intent' | 'login code' | 'personal token' | 'dead letters'): string[] {
    if (!this.derived.has(purpose))
      this.derived.set(
        purpose,
        this.keys.map((key) => derive(key, purpose, 32).toString('base64url')),
      )
    return this.derived.get(purpose)!
  }

  seal(connectorKey: ConnectorKey, key: string | null, plain: string): string {
    const nonce = randomBytes(NONCE_BYTES)
    const cipher = createCipheriv('aes-256-gcm', this.sealingKeys.get(this.currentKeyId)!, nonce)
    cipher.setAAD(Buffer.from(associatedData(connectorKey, key)))
    const body = Buffer.concat([nonce, cipher.update(plain, 'utf8'), cipher.final(), cipher.getAuthTag()])
    return `${SEALED_PREFIX}1:${this.currentKeyId}:${body.toString('base64url')}`
  }

  /** Undefined if the key is gone, or the value is damaged or belongs elsewhere. */
  open(connectorKey: ConnectorKey, key: string | null, sealed: string): string | undefined {
    const [version, keyId = '', encoded = ''] = sealed.slice(SEALED_PREFIX.length).split(':')
    const secret = this.sealingKeys.get(keyId)
    const body = Buffer.from(encoded, 'base64url')
    if (version !== '1' || !secret || body.length < NONCE_BYTES + TAG_BYTES) return undefined
    try {
      const decipher = createDecipheriv('aes-256-gcm', secret, body.subarray(0, NONCE_BYTES))
      decipher.setAAD(Buffer.from(associatedData(connectorKey, key))).setAuthTag(body.subarray(-TAG_BYTES))
      return Buffer.concat([decipher.update(body.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]).toString()
    } catch {
      return undefined
    }
  }

  /** Seals the values of `secretKeys` that are not sealed already. */
  sealConfig(connectorKey: ConnectorKey, config: Config, secretKeys: ReadonlySet<string>): Config {
    return mapConfig(config, (value, key) =>
      secretKeys.has(key) && !isSealed(value) ? this.seal(connectorKey, key, value) : value,
    )
  }

  /** Moves a value from an older key to the current one. Any other, and one that does not open, stays as it is. */
  reseal(connectorKey: ConnectorKey, key: string | null, value: string): string {
    const plain = this.isOutdated(value) ? this.open(connectorKey, key, value) : undefined
    return plain === undefined ? value : this.seal(connectorKey, key, plain)
  }

  resealConfig(connectorKey: ConnectorKey, config: Config): Config {
    return mapConfig(config, (value, key) => this.reseal(connectorKey, key, value))
  }

  /** Whether it is sealed with another key than the current one. */
  isOutdated(value: string): boolean {
    return (keyIdOf(value) ?? this.currentKeyId) !== this.currentKeyId
  }

  openConfig(connectorKey: ConnectorKey, config: Config): Opened {
    const closed: string[] = []
    const opened = mapConfig(config, (value, key) => {
      const plain = isSealed(value) ? this.open(connectorKey, key, value) : value
      if (plain === undefined) closed.push(key)
      return plain ?? value
    })
    if (closed.length === 0) return { config: opened }
    return {
      reason: `The secret in ${closed.join(', ')} does not open: its key is not in the settings, or it was sealed for another connector or config key.`,
    }
  }

  /** `<keyId>:<base64url(HMAC-SHA256)>` over a text, with its cluster and name. */
  sign(connectorKey: ConnectorKey, text: string, keyId = this.currentKeyId): string {
    const mac = createHmac('sha256', this.signingKeys.get(keyId)!).update(associatedData(connectorKey, text))
    return `${keyId}:${mac.digest('base64url')}`
  }

  /** Whether any of the keys made this signature. */
  verify(connectorKey: ConnectorKey, text: string, signature: string): boolean {
    const [keyId = ''] = signature.split(':', 1)
    if (!this.signingKeys.has(keyId)) return false
    const [expected, given] = [Buffer.from(this.sign(connectorKey, text, keyId)), Buffer.from(signature)]
    return expected.length === given.length && timingSafeEqual(expected, given)
  }

  sealNote(connectorKey: ConnectorKey, text: string): string {
    return this.seal(connectorKey, NOTE_KEY, text)
  }

  openNote(connectorKey: ConnectorKey, sealed: string): string | undefined {
    return this.open(connectorKey, NOTE_KEY, sealed)
  }
}
