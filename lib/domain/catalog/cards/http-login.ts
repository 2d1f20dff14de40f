import type { Binding, CardField, Choice, Rule, When } from '@/lib/domain/catalog/card'
import { fixed, inSection, under } from './common'
import { choiceField, secretField, textField } from './fields'

/** How the HTTP sink signs in. */

export type HttpLogin = Pick<Binding, 'rules' | 'clues' | 'overrides'>

const NO_LOGIN: Choice = { value: 'none', label: 'None' }
const HEADER_LOGIN: Choice = { value: 'header', label: 'Authorization header' }
const BASIC: When = { login: ['basic'] }

export const LOGIN_FIELDS: CardField[] = inSection(
  'Send to',
  choiceField('login', 'Authentication', {
    initial: 'none',
    required: 'form',
    choices: [NO_LOGIN, HEADER_LOGIN, { value: 'basic', label: 'User name and password' }],
  }),
  secretField('authorization', 'Header value', {
    required: 'always',
    placeholder: 'Bearer …',
    when: { login: ['header'] },
  }),
  textField('authUsername', 'User name', {
    required: 'always',
    pattern: { regex: '^[^:]*$', message: 'In HTTP, a ":" ends the user name. Use a name without one.' },
    when: BASIC,
  }),
  secretField('authPassword', 'Password', { required: 'form', when: BASIC }),
)

const cluesFor = (...userKeys: string[]): HttpLogin['clues'] => ({
  login: [
    ...userKeys.map((key) => ({ value: 'basic', key })),
    { value: 'header', key: 'transforms.authorization.value.literal' },
    { value: 'none' },
  ],
})

const PREEMPTIVE: Rule[] = fixed({ 'camel.sink.endpoint.authenticationPreemptive': 'true' }, BASIC)

export const HEADER_ONLY: HttpLogin = {
  rules: [],
  clues: cluesFor(),
  overrides: { login: { choices: [NO_LOGIN, HEADER_LOGIN] } },
}

/** Camel has a component for each scheme. */
const SCHEMES = ['http', 'https']
const settingsOf = (scheme: string): string => `camel.component.${scheme}.httpConfiguration.`

/** Set on the component, a login never passes through a URI, and neither does what a reference stands for. */
export const ON_COMPONENT: HttpLogin = {
  clues: cluesFor(...SCHEMES.map((scheme) => `${settingsOf(scheme)}authUsername`)),
  rules: [
    ...SCHEMES.flatMap((scheme) =>
      [
        ...under(settingsOf(scheme), 'authUsername', 'authPassword'),
        { key: `${settingsOf(scheme)}authMethod`, value: 'Basic' },
      ].map((rule) => ({ ...rule, when: { ...BASIC, url: { startsWith: `${scheme}:` } } })),
    ),
    ...PREEMPTIVE,
  ],
}

const ASCII_ONLY: Partial<CardField> = {
  pattern: {
    regex: '^[ -~]*$',
    message:
      'This version of Camel sends only ASCII here. Choose "Authorization header", and enter "Basic …" in base64.',
  },
}

export const ON_COMPONENT_BEFORE_4: HttpLogin = {
  ...ON_COMPONENT,
  overrides: {
    authUsername: { pattern: { regex: '^[ -9;-~]*$', message: 'Use a name of ASCII characters, without a ":".' } },
    authPassword: ASCII_ONLY,
  },
}

export const USER_IN_URI = 'camel.sink.endpoint.authUsername'

/** As stored connectors have it. Camel 3 turns a `+` in these options into a space. */
export const IN_URI: HttpLogin = {
  clues: cluesFor(USER_IN_URI),
  rules: [...under('camel.sink.endpoint.', 'authUsername', 'authPassword'), ...PREEMPTIVE],
}
