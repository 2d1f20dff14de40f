import { createPrivateKey } from 'node:crypto'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import selfsigned from 'selfsigned'
import type { BrokerOptions } from '@/lib/entry/demo/broker'
import type { Properties } from '@/lib/entry/demo/jvm'
import { freePort } from './ports'

const IP_ADDRESS = 7
const MODULES = 'org.apache.kafka.common.security'

/** The broker's users, each named after its mechanism. With OAUTHBEARER, a token's `sub` is the user. */
export const PASSWORDS = { plain: 'pl41n-secret', 'scram-sha-256': 's256-secret', 'scram-sha-512': 's512-secret' }

export interface KeyPair {
  cert: string
  key: string
}

export interface Secure {
  /** `SSL` demands a client certificate. */
  brokers: Record<'SSL' | 'SASL_SSL' | 'SASL_PLAINTEXT', string[]>
  /** Files. Each certificate is its own authority. The client's principal is `User:CN=client`. */
  server: KeyPair
  client: KeyPair
}

/** Writes a self-signed certificate for 127.0.0.1, and its key. */
export function writeKeyPair(dir: string, name: string): KeyPair {
  const pems = selfsigned.generate([{ name: 'commonName', value: name }], {
    keySize: 2048,
    algorithm: 'sha256',
    extensions: [{ name: 'subjectAltName', altNames: [{ type: IP_ADDRESS, ip: '127.0.0.1' }] }],
  })
  const files = { cert: join(dir, `${name}.pem`), key: join(dir, `${name}.key`) }
  mkdirSync(dir, { recursive: true })
  writeFileSync(files.cert, pems.cert)
  writeFileSync(files.key, createPrivateKey(pems.private).export({ type: 'pkcs8', format: 'pem' }))
  return files
}

const logins = (listener: string): Properties => ({
  [`listener.name.${listener}.plain.sasl.jaas.config`]: `${MODULES}.plain.PlainLoginModule required user_plain="${PASSWORDS.plain}";`,
  [`listener.name.${listener}.scram-sha-256.sasl.jaas.config`]: `${MODULES}.scram.ScramLoginModule required;`,
  [`listener.name.${listener}.scram-sha-512.sasl.jaas.config`]: `${MODULES}.scram.ScramLoginModule required;`,
  // With no callback handler, Kafka checks a JWT's claims and expects no signature.
  [`listener.name.${listener}.oauthbearer.sasl.jaas.config`]: `${MODULES}.oauthbearer.OAuthBearerLoginModule required unsecuredLoginStringClaim_sub="broker";`,
  // kafkajs signs in again 10 s before a session ends.
  [`listener.name.${listener}.oauthbearer.connections.max.reauth.ms`]: 12_000,
})

/** Listeners with TLS, SASL and ACLs. Clients of the plain listeners are anonymous, and may do everything. */
export async function secureListeners(dir: string) {
  const [server, client] = [writeKeyPair(dir, 'server'), writeKeyPair(dir, 'client')]
  const ports = { SSL: await freePort(), SASL_SSL: await freePort(), SASL_PLAINTEXT: await freePort() }
  const at = (port: number) => [`127.0.0.1:${port}`]
  const secure: Secure = {
    brokers: { SSL: at(ports.SSL), SASL_SSL: at(ports.SASL_SSL), SASL_PLAINTEXT: at(ports.SASL_PLAINTEXT) },
    server,
    client,
  }
  const options: Pick<BrokerOptions, 'securePorts' | 'scramUsers'> = {
    securePorts: ports,
    scramUsers: (['scram-sha-256', 'scram-sha-512'] as const).map(
      (name) => `${name.toUpperCase()}=[name=${name},password=${PASSWORDS[name]}]`,
    ),
  }
  const properties: Properties = {
    'authorizer.class.name': 'org.apache.kafka.metadata.authorizer.StandardAuthorizer',
    'super.users': 'User:ANONYMOUS',
    'ssl.keystore.type': 'PEM',
    'ssl.keystore.key': readFileSync(server.key, 'utf8'),
    'ssl.keystore.certificate.chain': readFileSync(server.cert, 'utf8'),
    'ssl.truststore.type': 'PEM',
    'ssl.truststore.certificates': readFileSync(client.cert, 'utf8'),
    'listener.name.ssl.ssl.client.auth': 'required',
    'sasl.enabled.mechanisms': 'PLAIN,SCRAM-SHA-256,SCRAM-SHA-512,OAUTHBEARER',
    ...logins('sasl_ssl'),
    ...logins('sasl_plaintext'),
  }
  return { secure, options, properties }
}
