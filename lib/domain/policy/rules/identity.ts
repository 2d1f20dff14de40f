import { byKey } from '@/lib/base/by-key'
import { findKamelet } from '@/lib/domain/catalog/camel/kamelets'
import { PUBSUB_ACCOUNT_KEY, PUBSUB_ANY_KEY } from '@/lib/domain/catalog/cards/pubsub'
import { serviceAccountOf } from '@/lib/domain/catalog/checks/field'
import { loginsOf, type CloudLogin } from '@/lib/domain/policy/cloud-logins'
import { eachKey, type Check, type RuleViolation, type PolicyInput } from '@/lib/domain/policy/rule'
import { hasReference, isReference } from '@/lib/domain/secrets/references'
import { HIDDEN, isSealed, keyWords } from '@/lib/domain/secrets/secrets'

/** A connector signs in as the worker where a key tells it to, and where it is given no credentials that it reads. */

const OWN_CREDENTIALS = "This signs in as the worker itself. Give the connector your team's own credentials."
const borrowing = (key: string, message: string): RuleViolation => ({
  key,
  rule: 'worker-identity',
  message,
  grants: 'worker',
})

/** These give way to an access key in the config, or read one from it. */
const PROVIDER_OF_GIVEN_KEYS =
  /^(com\.amazonaws\.auth\.DefaultAWSCredentialsProviderChain|software\.amazon\.awssdk\.auth\.credentials\.DefaultCredentialsProvider|io\.confluent\.connect\.s3\.auth\.AwsAssumeRoleCredentialsProvider|org\.apache\.hadoop\.fs\.s3a\.(Simple|Temporary)AWSCredentialsProvider|com\.nordstrom\.kafka\.connect\.auth\.AWSUserCredentialsProvider)$/
const MACHINE_LOGIN =
  /(managed|workload|azure)[-_ ]?identity|msi(?![a-z])|MsiToken|default[-_ ]?azure|application[-_ ]?default|compute[-_ ]?engine|instance[-_ ]?profile|ActiveDirectory(Default|Integrated)/i
const MACHINE_LOGIN_IN_URL =
  /^jdbc:redshift:iam:|[?&;]\s{0,8}(authentication\s{0,8}=[\s{]{0,8}ActiveDirectory(MSI|ManagedIdentity|Default|Integrated)|integratedSecurity\s{0,8}=[\s{]{0,8}true|wrapperPlugins=[\w,]{0,200}(iam|awsSecretsManager)|credentialType=AWS-IAM)|^mongodb(\+srv)?:\/\/[^@]*authMechanism=MONGODB-(AWS|OIDC)/i

const isOn = (value: string): boolean => !/^false$/i.test(value)

/** A key's words, and which of its values borrow the worker's identity. Any of them may be behind a reference. */
const SWITCHES: [RegExp, (value: string) => boolean][] = [
  [/\.use\.(default|profile)\.credentials\.provider$|(^|\.)credentials\.default$|\.integrated\.security$/, isOn],
  [
    /\.profile\.credentials\.name$|^aws\.sts\.role\.arn$|^iceberg\.catalog\.client\.(assume\.role\.arn|factory)$/,
    () => true,
  ],
  [/^iceberg\.catalog\.rest\.sigv4\.enabled$/, isOn],
  [
    /^iceberg\.catalog\.(type|catalog\.impl|rest\.auth\.type)$/,
    (value) => /glue|dynamo|bigquery|s3tables|sigv4|google/i.test(value),
  ],
  [/(^|\.)credentials\.provider(\.class)?$/, (value) => !PROVIDER_OF_GIVEN_KEYS.test(value)],
  [
    /(^|\.)((auth|authentication|credentials?|oauth\.provider)\.(type|mode|strategy|method)|authentication)$|\.oauth\.provider\.type\./,
    (value) => MACHINE_LOGIN.test(value),
  ],
]
const switchOf = (key: string): ((value: string) => boolean) | undefined =>
  SWITCHES.find(([words]) => words.test(keyWords(key)))?.[1]
const isSwitch = byKey((key) => switchOf(key) !== undefined)

const switches = eachKey((key, value) => {
  const borrows = isSwitch(key) ? switchOf(key) : undefined
  if (borrows?.(value)) return borrowing(key, OWN_CREDENTIALS)
  if (borrows && hasReference(value))
    return borrowing(key, "A reference here may choose the worker's own identity. Write the value out.")
  const assumesRole = key.endsWith('sasl.jaas.config') && /\saws(ProfileName|RoleArn)\s{0,8}=/.test(value)
  if (assumesRole || (/^(jdbc:|mongodb)/i.test(value) && MACHINE_LOGIN_IN_URL.test(value)))
    return borrowing(key, OWN_CREDENTIALS)
})

function isServiceAccount(value: string): boolean {
  if (value === HIDDEN || isSealed(value) || isReference(value)) return true
  // A reference inside the JSON could add a second "type".
  if (hasReference(value)) return false
  if (serviceAccountOf(value)) return true
  try {
    return serviceAccountOf(atob(value)) !== undefined
  } catch {
    return false
  }
}

/** Google's other kinds of credential read the worker's files or run commands. */
function googleFaults({ config }: PolicyInput, logins: CloudLogin[], declared: boolean): RuleViolation[] {
  const keys = logins.filter(({ google }) => google).flatMap((login) => login.keys)
  return keys.flatMap((key) => {
    const value = config[key]?.trim()
    if (!value) return []
    if (key === PUBSUB_ANY_KEY && declared && keys.includes(PUBSUB_ACCOUNT_KEY) && isReference(value))
      return [borrowing(key, `A reference here may hold any kind of credential. Move it to ${PUBSUB_ACCOUNT_KEY}.`)]
    const message = "Give a service account's JSON key. With anything else, the connector may sign in as the worker."
    return isServiceAccount(value) ? [] : [borrowing(key, message)]
  })
}

const credentials: Check = (input) => {
  const { config, className, policy } = input
  const all = loginsOf(input)
  if (!all) return []
  // A Kamelet's keys are known from the catalog.
  const definition = findKamelet(className) ? undefined : policy.definition(className)
  const isRead = (key: string): boolean => definition?.some(({ name }) => name === key) ?? true
  const logins = all.filter(({ keys, undeclared }) => undeclared ?? keys.every(isRead))
  const given = (key: string): string => config[key]?.trim() ?? ''
  const lacking = ({ keys, mode }: CloudLogin): string[] => [
    ...keys.filter((key) => !given(key)),
    ...(mode && given(mode[0]).toLowerCase() !== mode[1].toLowerCase() ? [mode[0]] : []),
  ]
  if (logins.some((login) => lacking(login).length === 0)) return googleFaults(input, logins, Boolean(definition))

  const login = logins.find(({ keys }) => keys.some(given)) ?? logins[0]
  if (!login) {
    const message =
      'The installed plugin takes no credentials that policy knows, so it may sign in as the worker itself.'
    return [borrowing('connector.class', `${message} Choose another, or ask an admin.`)]
  }
  const wanted = [...login.keys, ...(login.mode ? [login.mode.join('=')] : [])].join(' and ')
  const ignored = all.flatMap(({ keys }) => keys).find((key) => given(key) && !isRead(key))
  const cause = ignored ? `The installed plugin does not read ${ignored}. ` : ''
  const message = `${cause}Without ${wanted}, it signs in as the worker itself. Give your team's own credentials.`
  return [borrowing(lacking(login)[0]!, message)]
}

export const IDENTITY_CHECKS: Check[] = [switches, credentials]
