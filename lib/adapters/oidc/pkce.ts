import { createHash } from 'node:crypto'

/** PKCE's S256 (RFC 7636). */
export const challengeFor = (verifier: string): string => createHash('sha256').update(verifier).digest('base64url')
