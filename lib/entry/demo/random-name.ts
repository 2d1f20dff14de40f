import { randomBytes } from 'node:crypto'

/** A made-up identifier or credential of a stand-in, such as `client-1f0c9a7e`. */
export const randomName = (label: string): string => `${label}-${randomBytes(4).toString('hex')}`
