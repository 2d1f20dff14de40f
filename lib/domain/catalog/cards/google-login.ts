import type { CardField, ChoiceMatcher } from '@/lib/domain/catalog/card'
import type { KameletPart } from './camel-classes'
import { inSection } from './common'
import { choiceField, secretField, textField } from './fields'

const SECTION = 'Google login'

export const PROJECT = textField('project', 'Project ID', {
  required: 'always',
  placeholder: 'my-project-123',
  pattern: { regex: '^[a-z0-9][a-z0-9.:-]*$', message: "Use the project's ID: lower-case letters, digits and dashes." },
})

/** Camel splits its address at every colon, so it would misread the ID of a project such as `example.com:sales`. */
export const PROJECT_PART: KameletPart = {
  rules: [{ key: 'projectId', field: 'project' }],
  overrides: {
    project: {
      pattern: {
        regex: '^[a-z0-9][a-z0-9-]*$',
        message: "Use the project's ID: lower-case letters, digits and dashes. Camel cannot take one with a domain.",
      },
    },
  },
}

export const keyFile = (role: string): CardField => ({
  id: 'key',
  label: 'Service account key',
  kind: 'key-file',
  section: SECTION,
  required: 'always',
  help: `The JSON file from Google Cloud. The account needs the ${role} role.`,
})

export const keyOrWorker = (role: string): CardField[] => [
  choiceField('login', 'Sign in with', {
    section: SECTION,
    initial: 'key',
    required: 'form',
    choices: [
      { value: 'key', label: 'A service account' },
      { value: 'worker', label: "The worker's own credentials", adminOnly: true },
    ],
  }),
  { ...keyFile(role), when: { login: ['key'] } },
]

export const loginClues = (key: string): Record<string, ChoiceMatcher[]> => ({
  login: [{ value: 'key', key }, { value: 'worker' }],
})

export const KEY_PART: KameletPart = { rules: [{ key: 'serviceAccountKey', field: 'key', encoding: 'base64' }] }
export const KEY_OR_WORKER_PART: KameletPart = { ...KEY_PART, clues: loginClues('serviceAccountKey') }

const token = (id: string, label: string, help: string): CardField =>
  secretField(id, label, { help, required: 'always' })

/** Sheets, Gmail and Calendar act as a user, and take no service account. */
export const userLogin = (scope: string): CardField[] => [
  ...inSection(
    SECTION,
    token('clientId', 'Client ID', 'Of an OAuth client, under APIs & Services in Google Cloud.'),
    token('clientSecret', 'Client secret', 'Of the same client.'),
    token('refreshToken', 'Refresh token', `Granted by the user to that client, with the scope ${scope}.`),
    token('accessToken', 'Access token', 'The one that came with the refresh token. It may have expired.'),
  ),
  textField('applicationName', 'Application name', {
    initial: 'patchbay',
    required: 'always',
    help: 'What the connector calls itself to Google.',
  }),
]

export const USER_PART: KameletPart = {
  fields: ['clientId', 'clientSecret', 'refreshToken', 'accessToken', 'applicationName'],
}
