import { newSalesforceLogin, type Salesforce, startSalesforce } from '@/lib/entry/demo/salesforce'
import { test as base } from './kamelet-worker'

/** What a URI or a form's encoding would change. A one-line field cannot hold a line break. */
const ODD = 'a+b %41 100% #g é'
/** Policy refuses these two characters at a Kamelet's fields that are no secret. */
const ODD_SECRET = `${ODD} c&d=e ?f`

/** `org` is a stand-in for Salesforce whose every credential is awkward, and `entries` fills a card's login with them. */
export const test = base.extend<{ org: Salesforce & { entries: Record<string, string> } }>({
  async org({}, use) {
    const plain = Object.entries(newSalesforceLogin())
    const login = Object.fromEntries(
      plain.map(([key, value]) => [key, `${['clientId', 'userName'].includes(key) ? ODD : ODD_SECRET} ${value}`]),
    )
    const org = await startSalesforce({ login: login as Salesforce['login'] })
    await use({ ...org, entries: { ...login, loginUrl: org.loginUrl } })
    await org.close()
  },
})
