import { execFile } from 'node:child_process'
import { mkdir, rm, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { promisify } from 'node:util'
import selfsigned from 'selfsigned'
import { javaCommand } from './tools'

const DNS_NAME = 2
const IP_ADDRESS = 7
const PASSWORD = 'stand-in'

/** A certificate for loopback, Pub/Sub's own name and `hosts`, and the flags that make a JVM trust it and no other. */
export async function makeCertificate(dir: string, hosts: string[] = []) {
  const altNames = [
    ...['localhost', 'pubsub.googleapis.com', ...hosts].map((value) => ({ type: DNS_NAME, value })),
    { type: IP_ADDRESS, ip: '127.0.0.1' },
  ]
  const pems = selfsigned.generate([{ name: 'commonName', value: 'localhost' }], {
    keySize: 2048,
    algorithm: 'sha256',
    extensions: [{ name: 'subjectAltName', altNames }],
  })
  const [cert, key, store] = [join(dir, 'cert.pem'), join(dir, 'key.pem'), join(dir, 'trust.p12')]
  await rm(dir, { recursive: true, force: true })
  await mkdir(dir, { recursive: true })
  await writeFile(cert, pems.cert)
  await writeFile(key, pems.private, { mode: 0o600 })
  const keytool = join(dirname(javaCommand()), 'keytool')
  const target = ['-keystore', store, '-storepass', PASSWORD]
  await promisify(execFile)(keytool, ['-importcert', '-noprompt', '-file', cert, ...target])
  return {
    cert,
    key,
    jvmFlags: [`-Djavax.net.ssl.trustStore=${store}`, `-Djavax.net.ssl.trustStorePassword=${PASSWORD}`],
  }
}
