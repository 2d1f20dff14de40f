import { REGION_CONTROL } from '@/lib/domain/catalog/aws-regions'
import type { CardField, When } from '@/lib/domain/catalog/card'
import type { KameletPart } from './camel-classes'
import { inSection } from './common'
import { choiceField, secretField, textField } from './fields'

export const REGION: CardField = {
  ...REGION_CONTROL,
  id: 'region',
  label: 'Region',
  required: 'always',
  pattern: { regex: '^[\\w-]+$', message: 'Use the code of a region, such as eu-central-1.' },
}

const WITH_KEYS: When = { login: ['keys', 'session'] }

export const AWS_FIELDS: CardField[] = [
  ...inSection(
    'AWS login',
    choiceField('login', 'Sign in with', {
      initial: 'keys',
      required: 'form',
      choices: [
        { value: 'keys', label: 'An access key' },
        { value: 'session', label: 'Temporary credentials', help: 'The connector stops working when they expire.' },
        { value: 'worker', label: "The worker's own credentials", adminOnly: true },
        { value: 'profile', label: 'A profile on the worker', adminOnly: true },
      ],
    }),
    secretField('accessKey', 'Access key ID', { required: 'always', when: WITH_KEYS }),
    secretField('secretKey', 'Secret access key', { required: 'always', when: WITH_KEYS }),
    secretField('sessionToken', 'Session token', { required: 'always', when: { login: ['session'] } }),
    textField('profileCredentialsName', 'Profile', {
      placeholder: 'default',
      pattern: { regex: '^[\\w/.%@:+-]+$', message: "A profile's name holds only letters, digits and _ - / . % @ : +" },
      adminOnly: true,
      when: { login: ['profile'] },
    }),
  ),
  textField('uriEndpointOverride', 'Endpoint', {
    placeholder: 'https://storage.example.com',
    help: 'For a private endpoint, or a compatible service.',
    pattern: {
      regex: '^https?://[\\w.:/~[\\]-]+$',
      message: 'Use a plain http:// or https:// address, with no login, query, spaces or escapes.',
    },
  }),
]

const SWITCHES = Object.entries({
  worker: 'useDefaultCredentialsProvider',
  profile: 'useProfileCredentialsProvider',
  session: 'useSessionCredentials',
})

export const AWS_PART: KameletPart = {
  fields: ['region', ...AWS_FIELDS.map(({ id }) => id).filter((id) => id !== 'login')],
  clues: {
    login: [...SWITCHES.map(([value, key]) => ({ value, key, pattern: '^\\s*[Tt](rue|RUE)\\s*$' })), { value: 'keys' }],
  },
  rules: [
    ...SWITCHES.map(([login, key]) => ({ key, value: 'true', when: { login: [login] } })),
    { key: 'overrideEndpoint', value: 'true', when: { uriEndpointOverride: 'set' } },
  ],
}
