import type { CardField, When } from '@/lib/catalog/card'
import type { KameletPart } from './camel-classes'
import { choices, inSection } from './common'

const REGIONS =
  `af-south-1 ap-east-1 ap-northeast-1 ap-northeast-2 ap-northeast-3 ap-south-1 ap-southeast-1 ap-southeast-2
ap-southeast-3 aws-cn-global aws-global aws-iso-b-global aws-iso-global aws-us-gov-global ca-central-1
cn-north-1 cn-northwest-1 eu-central-1 eu-north-1 eu-south-1 eu-west-1 eu-west-2 eu-west-3 me-central-1
me-south-1 sa-east-1 us-east-1 us-east-2 us-gov-east-1 us-gov-west-1 us-iso-east-1 us-iso-west-1
us-isob-east-1 us-west-1 us-west-2`.split(/\s+/)

export const REGION: CardField = {
  id: 'region',
  label: 'Region',
  kind: 'choice',
  required: 'always',
  choices: choices(...REGIONS),
}

const WITH_KEYS: When = { login: ['keys', 'session'] }

export const AWS_FIELDS: CardField[] = [
  ...inSection(
    'AWS login',
    {
      id: 'login',
      label: 'Sign in with',
      kind: 'choice',
      initial: 'keys',
      required: 'form',
      choices: [
        { value: 'keys', label: 'An access key' },
        { value: 'session', label: 'Temporary credentials', help: 'The connector stops working when they expire.' },
        { value: 'worker', label: "The worker's own credentials", adminOnly: true },
        { value: 'profile', label: 'A profile on the worker', adminOnly: true },
      ],
    },
    { id: 'accessKey', label: 'Access key ID', kind: 'secret', required: 'always', when: WITH_KEYS },
    { id: 'secretKey', label: 'Secret access key', kind: 'secret', required: 'always', when: WITH_KEYS },
    { id: 'sessionToken', label: 'Session token', kind: 'secret', required: 'always', when: { login: ['session'] } },
    {
      id: 'profileCredentialsName',
      label: 'Profile',
      kind: 'text',
      placeholder: 'default',
      adminOnly: true,
      when: { login: ['profile'] },
    },
  ),
  {
    id: 'uriEndpointOverride',
    label: 'Endpoint',
    kind: 'text',
    placeholder: 'https://storage.example.com',
    help: 'For a private endpoint, or a compatible service.',
    pattern: { regex: '^https?://[^\\s?&]+$', message: 'Use an http:// or https:// address, without "?" or "&".' },
  },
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
