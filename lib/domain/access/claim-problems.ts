/** The ways in which a provider's claims can keep a person from rights that the settings mean them to have. */
export const CLAIM_PROBLEMS = [
  'unverified-email',
  'too-many-groups',
  'no-groups-claim',
  'group-paths-sent',
  'group-names-sent',
] as const

export type ClaimProblem = (typeof CLAIM_PROBLEMS)[number]

/** The person reads both on screen, and the admin reads both in the log. */
export const CLAIM_ADVICE: Record<ClaimProblem, { reason: string; cure: string }> = {
  'unverified-email': {
    reason:
      'The settings give rights to this e-mail address, but the identity provider does not say that it is verified.',
    cure: 'Have the address verified at the provider, or name a group instead. In Entra ID, add the optional claims email and xms_edov to the ID token.',
  },
  'too-many-groups': {
    reason: 'The identity provider left the groups out, as Entra ID does for a person in more than 200.',
    cure: 'In Entra ID, send only the groups assigned to the application, or use app roles and set auth.oidc.groupsClaim to roles.',
  },
  'no-groups-claim': {
    reason: 'The identity provider sent no groups.',
    cure: 'If this person is in a group, have the provider send the claim that auth.oidc.groupsClaim names, and check auth.oidc.scopes.',
  },
  'group-paths-sent': {
    reason: 'The identity provider sends a group as a path, and the settings name it without the leading slash.',
    cure: 'Write each group in the settings as its full path, such as /kafka-admins.',
  },
  'group-names-sent': {
    reason: 'The settings name a group by its path, and the identity provider sends only its name.',
    cure: 'In Keycloak, turn "Full group path" on in the Group Membership mapper.',
  },
}
