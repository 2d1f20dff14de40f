import { createPrivateKey, X509Certificate } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { decode } from '@/lib/domain/formats/decode'
import { FormatError } from '@/lib/domain/formats/notes'

/** Files are read for each new connection, so that renewing one takes no restart. No message quotes a content. */

export class CredentialError extends Error {
  override name = 'CredentialError'
  readonly code = 'bad-credential'
}

export interface TlsFiles {
  ca?: string
  cert?: string
  key?: string
  passphrase?: string
  servername?: string
}

/** What fits into an HTTP header and into a SASL message. */
export const TOKEN = /^[!-~]+$/

function read(file: string, form: 'UTF-8' | 'PEM'): string {
  try {
    return decode(readFileSync(file))
  } catch (error) {
    if (error instanceof FormatError) throw new CredentialError(`${file} is not UTF-8 text: save it as ${form}`)
    const { code } = error as NodeJS.ErrnoException
    throw new CredentialError(code === 'ENOENT' ? `there is no file ${file}` : `${file} cannot be read (${code})`)
  }
}

export function readToken(file: string): string {
  const token = read(file, 'UTF-8').trim()
  if (!TOKEN.test(token)) throw new CredentialError(`${file} must hold one token and nothing else`)
  return token
}

/** Node passes over a `ca` that is no certificate in silence, and then trusts nobody. */
export function readCertificates(file: string): string {
  const pem = read(file, 'PEM')
  try {
    new X509Certificate(pem)
    return pem
  } catch {
    throw new CredentialError(`${file} holds no PEM certificate`)
  }
}

function readKey(file: string, passphrase: string | undefined, cert: string): string {
  const key = read(file, 'PEM')
  let fits: boolean
  try {
    fits = new X509Certificate(cert).checkPrivateKey(createPrivateKey({ key, passphrase: passphrase ?? '' }))
  } catch {
    const fault = key.includes('ENCRYPTED') ? 'needs the right passphrase' : 'holds no PEM private key'
    throw new CredentialError(`${file} ${fault}`)
  }
  if (!fits) throw new CredentialError(`${file} is not the key of the certificate`)
  return key
}

/** Options for `tls.connect`, with each file's content in place of its path. */
export function readTls({ ca, cert, key, passphrase, servername }: TlsFiles): TlsFiles {
  const own = cert && readCertificates(cert)
  return {
    ...(ca && { ca: readCertificates(ca) }),
    ...(own && key && { cert: own, key: readKey(key, passphrase, own), passphrase }),
    ...(servername && { servername }),
  }
}
