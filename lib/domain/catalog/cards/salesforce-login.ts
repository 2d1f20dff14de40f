import type { Binding, CardField, Choice, ChoiceMatcher, Rule, When } from '@/lib/domain/catalog/card'
import { under } from './common'
import { choiceField, secretField, textField } from './fields'

const COMPONENT = 'camel.component.salesforce.'

const PASSWORD: Choice = {
  value: 'password',
  label: 'User name and password (being retired)',
  help: 'Salesforce blocks this login in new orgs, and is retiring it in all the others.',
}
const REFRESH_TOKEN: Choice = {
  value: 'refresh-token',
  label: 'Refresh token',
  help: 'From a sign-in to the connected app with the refresh_token scope.',
}
const CLIENT_CREDENTIALS: Choice = {
  value: 'client-credentials',
  label: 'Client credentials',
  help: 'Turn on the client credentials flow in the connected app, and choose the user that it runs as.',
}
const KEYSTORE: Choice = {
  value: 'keystore',
  label: 'Keystore on the worker (JWT)',
  adminOnly: true,
}

const WITH_KEYSTORE: When = { login: ['keystore'] }

const login = (field: CardField): CardField => ({ section: 'Salesforce login', required: 'always', ...field })

export const LOGIN_FIELDS: CardField[] = [
  login(
    choiceField('login', 'Sign in with', {
      initial: CLIENT_CREDENTIALS.value,
      choices: [CLIENT_CREDENTIALS, REFRESH_TOKEN, KEYSTORE, PASSWORD],
    }),
  ),
  textField('loginUrl', 'Login URL', {
    section: 'Salesforce login',
    placeholder: 'https://login.salesforce.com',
    help: 'For a sandbox, use https://test.salesforce.com.',
    pattern: { regex: '^https?://[^\\s?&]+$', message: 'Use an address that starts with https://.' },
  }),
  login(textField('clientId', 'Consumer key', { help: 'From the connected app, in Setup under App Manager.' })),
  login(
    secretField('clientSecret', 'Consumer secret', {
      when: { login: ['password', 'refresh-token', 'client-credentials'] },
    }),
  ),
  login(textField('userName', 'User name', { when: { login: ['password', 'keystore'] } })),
  login(
    secretField('password', 'Password', {
      help: "Append the user's security token if your org asks for one.",
      when: { login: ['password'] },
    }),
  ),
  login(secretField('refreshToken', 'Refresh token', { when: { login: ['refresh-token'] } })),
  login(
    textField('keystore', 'Keystore file', {
      required: 'form',
      placeholder: '/etc/connect/salesforce.jks',
      help: "A path on every worker. It holds one key: that of the connected app's certificate.",
      adminOnly: true,
      when: WITH_KEYSTORE,
    }),
  ),
  login(
    secretField('keystorePassword', 'Keystore password', { required: 'form', adminOnly: true, when: WITH_KEYSTORE }),
  ),
]

const LOGIN_CLUES: ChoiceMatcher[] = [
  { value: 'refresh-token', key: `${COMPONENT}refreshToken` },
  { value: 'keystore', key: `${COMPONENT}keystore` },
  { value: 'password' },
]

export const AUTHENTICATION_TYPE = `${COMPONENT}authenticationType`

/** A binding's share of the login, which is also what most speaks for or against choosing that binding. */
export type SalesforceLogin = Required<Pick<Binding, 'help' | 'rules' | 'clues' | 'overrides'>>

const ONLY_PASSWORD =
  "This plugin signs in only with a password, which Salesforce blocks in new orgs and is retiring. Camel's generic connector has other logins."

export const kameletLogin = (prefix: string): SalesforceLogin => ({
  help: ONLY_PASSWORD,
  clues: { login: [{ value: 'password' }] },
  overrides: { login: { initial: PASSWORD.value, choices: [PASSWORD] }, userName: { help: ONLY_PASSWORD } },
  rules: under(prefix, 'loginUrl', 'clientId', 'clientSecret', 'userName', 'password'),
})

const GENERIC_RULES: Rule[] = [
  ...under(COMPONENT, 'loginUrl', 'clientId', 'clientSecret', 'userName', 'password', 'refreshToken').map((rule) => ({
    ...rule,
    orKeys: [`${COMPONENT}loginConfig`],
  })),
  {
    key: `${COMPONENT}keystore`,
    value: '#class:org.apache.camel.support.jsse.KeyStoreParameters',
    when: WITH_KEYSTORE,
  },
  { key: `${COMPONENT}keystore.resource`, field: 'keystore', prefix: 'file:' },
  { key: `${COMPONENT}keystore.password`, field: 'keystorePassword' },
]

export const LOGIN_BEFORE_4: SalesforceLogin = {
  help: 'Signs in with a refresh token, a keystore or a password. Client credentials need version 4 of this plugin.',
  clues: { login: LOGIN_CLUES },
  overrides: { login: { initial: REFRESH_TOKEN.value, choices: [REFRESH_TOKEN, KEYSTORE, PASSWORD] } },
  rules: GENERIC_RULES,
}

export const AUTHENTICATION_TYPES = {
  password: 'USERNAME_PASSWORD',
  'refresh-token': 'REFRESH_TOKEN',
  'client-credentials': 'CLIENT_CREDENTIALS',
  keystore: 'JWT',
}

export const LOGIN_FROM_4: SalesforceLogin = {
  help: 'Has every login, including client credentials.',
  clues: {
    login: [{ value: 'client-credentials', key: AUTHENTICATION_TYPE, pattern: '^CLIENT_CREDENTIALS$' }, ...LOGIN_CLUES],
  },
  overrides: {
    loginUrl: {
      required: 'form',
      placeholder: 'https://acme.my.salesforce.com',
      help: "Your org's My Domain address. Client credentials do not work at login.salesforce.com.",
    },
  },
  rules: [
    ...GENERIC_RULES,
    ...Object.entries(AUTHENTICATION_TYPES).map(([id, value]) => ({
      key: AUTHENTICATION_TYPE,
      value,
      when: { login: [id] },
    })),
  ],
}
