import { randomBytes } from 'node:crypto'

/** A name that no other test has, valid for a connector, a topic and a consumer group. */
export const unique = (label: string) => `${label}-${randomBytes(4).toString('hex')}`
