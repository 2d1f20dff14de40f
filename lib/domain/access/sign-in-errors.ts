export type SignInError = 'scope' | 'client' | 'denied' | 'expired' | 'unreachable' | 'not-stored' | 'other'

/** The sign-in page shows the `message`, and the log has the `cure`. */
export const SIGN_IN_ADVICE: Record<SignInError, { message: string; cure: string }> = {
  scope: {
    message:
      'The identity provider refuses a scope that Patchbay asks for. Ask your platform team to check auth.oidc.scopes.',
    cure: 'Create the scope at the provider and give it to the client, or take it out of auth.oidc.scopes.',
  },
  client: {
    message:
      'The identity provider does not accept Patchbay’s client id or secret. Ask your platform team to check auth.oidc.',
    cure: "Set auth.oidc.clientId and auth.oidc.clientSecret to the provider's current values, and allow the client the authorization code flow.",
  },
  denied: {
    message: 'The identity provider did not let you in. Ask your platform team for access to Patchbay.',
    cure: 'If this person should have access, assign them to the client at the provider.',
  },
  expired: {
    message: 'The sign-in took too long, or was started in another tab or browser. Try again.',
    cure: 'If every sign-in fails so, check that people reach Patchbay at the address in the setting "url".',
  },
  unreachable: {
    message: 'The identity provider is unreachable. Try again, and tell your platform team if it lasts.',
    cure: 'Restore the provider or the way to it. "patchbay doctor" checks both.',
  },
  'not-stored': {
    message:
      'Patchbay cannot reach Kafka, where it keeps sessions. Try again, and tell your platform team if it lasts.',
    cure: 'Restore Kafka or the way to it. "patchbay doctor" checks both.',
  },
  other: {
    message:
      'The sign-in could not be completed. Try again. If it lasts, your platform team finds the reason in Patchbay’s log.',
    cure: 'Run "patchbay doctor", and look at the log of the provider.',
  },
}

const BY_OAUTH_ERROR = new Map<string, SignInError>([
  ['invalid_scope', 'scope'],
  ['invalid_client', 'client'],
  ['unauthorized_client', 'client'],
  ['access_denied', 'denied'],
  ['invalid_grant', 'expired'],
  ['temporarily_unavailable', 'unreachable'],
])

export function signInErrorFor(error: string, description = ''): SignInError {
  // Entra ID reports an unknown scope as `invalid_client`, and Keycloak a stale login page as an outage.
  if (description.startsWith('AADSTS650053')) return 'scope'
  if (description === 'authentication_expired') return 'expired'
  return BY_OAUTH_ERROR.get(error) ?? 'other'
}
