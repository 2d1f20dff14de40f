import { execFile } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { DemoError } from './errors'
import { javaCommand } from './tools'

const run = promisify(execFile)
const PASSWORD = 'stand-in'
/** Certificates are public, and encrypting them would double the time that the workers wait for their store. */
const QUICK = ['-J-XX:TieredStopAtLevel=1', '-J-Dkeystore.pkcs12.certProtectionAlgorithm=NONE']

/** How the user's Java reaches the outside, with whatever `JAVA_TOOL_OPTIONS` says. The demo only adds to these settings. */
export async function javaNetwork() {
  const { stderr } = await run(javaCommand(), ['-XshowSettings:properties', '-version'])
  const properties = new Map([...stderr.matchAll(/^ {4}(\S+) = (.*)$/gm)].map(([, key, value]) => [key, value]))
  const [home = '', host] = [properties.get('java.home'), properties.get('https.proxyHost')]
  const password = properties.get('javax.net.ssl.trustStorePassword')
  // Java takes the first of these that exists.
  const store = [
    properties.get('javax.net.ssl.trustStore'),
    join(home, 'lib/security/jssecacerts'),
    join(home, 'lib/security/cacerts'),
  ].find((file) => file && existsSync(file))

  async function keytool(...args: string[]): Promise<string> {
    const running = run(join(home, 'bin/keytool'), [...QUICK, ...args], { maxBuffer: Infinity })
    // It asks for a password that it was not given, and reads a trust store without one.
    running.child.stdin?.end()
    const { stdout } = await running.catch((error: Error & { stdout?: string }) => {
      const cause = error.stdout?.trim() || error.message.split('\n')[0]
      throw new DemoError('start-failed', `Cannot copy Java's trust store ${store}: ${cause}`)
    })
    return stdout
  }

  return {
    proxy: host ? { host, port: Number(properties.get('https.proxyPort') ?? 443) } : undefined,
    /** The certificates that Java trusts, as PEM. */
    async authorities(): Promise<string[]> {
      const listed =
        store && (await keytool('-list', '-rfc', '-keystore', store, ...(password ? ['-storepass', password] : [])))
      return listed?.match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g) ?? []
    },
    /** Writes a trust store with all that Java trusts and one more certificate, and returns the flags that choose it. */
    async trustAlso(cert: string, file: string): Promise<string[]> {
      const source = store && ['-srckeystore', store, ...(password ? ['-srcstorepass', password] : [])]
      if (source)
        await keytool('-importkeystore', '-noprompt', ...source, '-destkeystore', file, '-deststorepass', PASSWORD)
      const target = ['-keystore', file, '-storepass', PASSWORD]
      await keytool('-importcert', '-noprompt', '-alias', 'patchbay-demo', '-file', cert, ...target)
      return [
        `-Djavax.net.ssl.trustStore=${file}`,
        `-Djavax.net.ssl.trustStorePassword=${PASSWORD}`,
        '-Djavax.net.ssl.trustStoreType=PKCS12',
      ]
    },
  }
}
