import type { KafkaAccess } from '@/lib/adapters/settings/connections'
import { readTls, readToken } from '@/lib/adapters/settings/credential-files'
import type { Sasl, StoreOptions } from '@/prisma-free-state'
import { keepFresh, requestToken, signForMsk } from './tokens'

function saslOf(sasl: NonNullable<KafkaAccess['sasl']>): Sasl {
  if (sasl.mechanism === 'aws-msk-iam') return { mechanism: 'oauthbearer', token: keepFresh(() => signForMsk(sasl)) }
  if (sasl.mechanism !== 'oauthbearer') return sasl
  const { mechanism, tokenFile, extensions } = sasl
  const token = tokenFile ? async () => readToken(tokenFile) : keepFresh(() => requestToken(sasl))
  return { mechanism, token, extensions }
}

/** A cluster's settings as the store takes them. MSK offers IAM over TLS alone. */
export function accessOf({ tls, sasl }: KafkaAccess): Pick<StoreOptions, 'tls' | 'sasl'> {
  const files = tls ?? (sasl?.mechanism === 'aws-msk-iam' ? {} : undefined)
  return { tls: files && (() => readTls(files)), sasl: sasl && saslOf(sasl) }
}
