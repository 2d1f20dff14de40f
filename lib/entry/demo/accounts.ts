export const ACCOUNTS = {
  engineer: { groups: ['payments'], about: 'Creates and edits the connectors of team payments' },
  'other-engineer': { groups: ['growth'], about: 'Creates and edits the connectors of team growth' },
  reviewer: { groups: ['platform'], about: 'Sees the whole registry, and reviews changes' },
  admin: { groups: ['kafka-admins'], about: 'May do everything, including deleting' },
  operator: { groups: ['on-call'], about: 'Pauses, resumes and restarts any connector' },
  visitor: { groups: [], about: 'Signed in, and may only look' },
} satisfies Record<string, { groups: string[]; about: string }>

export type Account = keyof typeof ACCOUNTS

export const ACCOUNT_NAMES = Object.keys(ACCOUNTS) as Account[]

export const isAccount = (name: string): name is Account => Object.hasOwn(ACCOUNTS, name)
