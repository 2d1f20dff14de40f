import { expect, test } from 'vitest'
import { authorizationParams } from './offline-access'

const KEYCLOAK = 'https://sso.example.com/realms/main'
const GOOGLE = 'https://accounts.google.com'
const ENTRA_ID = 'https://login.microsoftonline.com/tenant/v2.0'
const [plain, offline] = [{ scope: 'openid' }, { scope: 'openid offline_access' }]

test.each([
  [KEYCLOAK, undefined, false, plain],
  [KEYCLOAK, undefined, true, { ...plain, prompt: 'login' }],
  [ENTRA_ID, undefined, false, offline],
  [ENTRA_ID, false, false, plain],
  ['https://example.okta.com', undefined, false, offline],
  ['https://example.okta.com/oauth2/default', undefined, false, plain],
  [GOOGLE, undefined, false, { ...plain, access_type: 'offline', prompt: 'consent' }],
  [GOOGLE, undefined, true, { ...plain, access_type: 'offline', prompt: 'select_account consent' }],
  ['https://id.example.com', true, true, { ...offline, prompt: 'login consent' }],
])('%s with offlineAccess %s, after a sign-out %s, is sent %j', (issuer, offlineAccess, askWho, params) => {
  expect(authorizationParams({ issuer, scopes: ['openid'], offlineAccess }, askWho)).toEqual(params)
})
