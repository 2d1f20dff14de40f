import { readFileSync } from 'node:fs'
import { parseArgs } from 'node:util'
import kafkajs, { type AclEntry } from 'kafkajs'
import { expect } from '@/e2e/support/fixtures'
import type { Topics } from '@/e2e/support/topics'

const { AclOperationTypes, AclPermissionTypes, AclResourceTypes, ResourcePatternTypes } = kafkajs
const RESOURCES = {
  topic: AclResourceTypes.TOPIC,
  group: AclResourceTypes.GROUP,
  'transactional-id': AclResourceTypes.TRANSACTIONAL_ID,
}
const one = { type: 'string' } as const
const OPTIONS = {
  'allow-principal': one,
  'deny-principal': one,
  'resource-pattern-type': one,
  topic: one,
  group: one,
  'transactional-id': one,
  operation: { type: 'string', multiple: true },
} as const

/** The ACLs that a line of arguments to `kafka-acls.sh --add` makes. */
export function aclsOf(line: string): AclEntry[] {
  const { values } = parseArgs({ args: line.trim().split(/\s+/), options: OPTIONS })
  return (Object.keys(RESOURCES) as (keyof typeof RESOURCES)[]).flatMap((kind) =>
    (values[kind] ? values.operation! : []).map((operation) => ({
      principal: (values['allow-principal'] ?? values['deny-principal'])!,
      permissionType: values['allow-principal'] ? AclPermissionTypes.ALLOW : AclPermissionTypes.DENY,
      host: '*',
      resourceType: RESOURCES[kind],
      resourceName: values[kind]!,
      resourcePatternType: ResourcePatternTypes[(values['resource-pattern-type'] ?? 'literal').toUpperCase() as 'ANY'],
      operation: AclOperationTypes[operation.replace(/\B[A-Z]/g, '_$&').toUpperCase() as 'ANY'],
    })),
  )
}

/** What a page of the docs gives to `role`, for this user. `rename` turns the page's resources into the test's. */
export function aclsIn(page: string, role: string, user: string, rename: (resource: string) => string): AclEntry[] {
  const text = readFileSync(new URL(`../../docs/${page}`, import.meta.url), 'utf8').replaceAll('\\\n', '')
  return [...text.matchAll(/^acls (--.*)$/gm)]
    .flatMap(([, line]) => aclsOf(line!))
    .filter(({ principal }) => principal === `User:${role}`)
    .map((acl) => ({ ...acl, principal: `User:${user}`, resourceName: rename(acl.resourceName) }))
}

/** What docs/security.md gives to `role`, for this user and topic prefix. */
export const documentedAcls = (role: 'patchbay' | 'connect', user: string, prefix: string) =>
  aclsIn('security.md', role, user, (resource) => resource.replace(/patchbay(?=(-run)?\.)/, prefix))

/** Returns once the broker enforces them. */
export function grant(topics: Topics, acls: AclEntry[]) {
  return topics.withAdmin(async (admin) => {
    await admin.createAcls({ acl: acls })
    await expect.poll(async () => (await admin.describeAcls(acls.at(-1)!)).resources).toHaveLength(1)
  })
}
