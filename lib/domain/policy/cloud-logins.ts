import { findKamelet } from '@/lib/domain/catalog/camel/kamelets'
import { PUBSUB_ACCOUNT_KEY, PUBSUB_ANY_KEY } from '@/lib/domain/catalog/cards/pubsub'
import { simpleName } from '@/lib/domain/plugins/plugin'
import type { PolicyInput } from './rule'
import { isCamel } from './rules/camel'

/** The credentials without which a plugin's cloud client signs in as the machine that it runs on. */

/** One way to sign in. All of its keys are needed. */
export interface CloudLogin {
  keys: string[]
  /** A key that has to have this value, in any case, for the plugin to read the others. */
  mode?: [key: string, value: string]
  /** Its one key holds a Google service account's JSON key. */
  google?: true
  /** The plugin reads the keys though its definition does not list them. */
  undeclared?: true
}

const google = (key: string, mode?: CloudLogin['mode']): CloudLogin => ({ keys: [key], google: true, mode })
const AWS_KEYS: CloudLogin = { keys: ['aws.access.key.id', 'aws.secret.access.key'] }
const DATA_LAKE_MODE = 'connect.datalake.azure.auth.mode'

/** A plugin's version does not tell which keys it reads, since a plugin may report none, or Kafka's. Its definition does. */
function pubSub({ config, className, policy }: PolicyInput): CloudLogin[] {
  const versions = policy.plugins.filter((plugin) => plugin.class === className)
  const mayRunOlder = versions.length > 1 && Boolean(config['connector.plugin.version']?.trim())
  return (mayRunOlder ? [PUBSUB_ANY_KEY] : [PUBSUB_ACCOUNT_KEY, PUBSUB_ANY_KEY]).map((key) => google(key))
}

/** Iceberg hands its keys on to the client of whichever storage the warehouse is in. */
function iceberg({ config }: PolicyInput): CloudLogin[] {
  const given = (pattern: RegExp): string[][] =>
    Object.keys(config).flatMap((key) => (pattern.test(key) ? [[key]] : []))
  const storages = [
    {
      sign: /^s3[an]?:|S3FileIO$/i,
      own: [['iceberg.catalog.s3.access-key-id', 'iceberg.catalog.s3.secret-access-key']],
      hadoop: [['iceberg.hadoop.fs.s3a.access.key', 'iceberg.hadoop.fs.s3a.secret.key']],
    },
    { sign: /^gs:|GCSFileIO$/i, own: [['iceberg.catalog.gcs.oauth2.token']], hadoop: [] },
    {
      sign: /^(abfs|wasb)s?:|ADLSFileIO$/i,
      own: [['iceberg.catalog.adls.auth.shared-key.account.key'], ...given(/^iceberg\.catalog\.adls\.sas-token\./)],
      hadoop: given(/^iceberg\.hadoop\.fs\.azure\.(account\.(key|oauth2\.client\.secret)|sas\.)/),
    },
  ]
  const [io, warehouse] = ['io-impl', 'warehouse'].map((key) => config[`iceberg.catalog.${key}`]?.trim() ?? '')
  const storage = storages.find(({ sign }) => sign.test(io!)) ?? storages.find(({ sign }) => sign.test(warehouse!))
  const throughHadoop = io === '' || io!.endsWith('.HadoopFileIO')
  return (storage ? [storage] : storages)
    .flatMap(({ own, hadoop }) => (throughHadoop ? [...own, ...hadoop] : own))
    .map((keys) => ({ keys, undeclared: true }))
}

/** By the start of the class's name. No login at all means that the plugin takes none but the worker's. */
const PLUGINS: [RegExp, CloudLogin[] | ((input: PolicyInput) => CloudLogin[])][] = [
  [/^com\.google\.pubsub(lite)?\.kafka\./, pubSub],
  [/^(org\.apache|io\.tabular)\.iceberg\.connect\./, iceberg],
  [/^io\.confluent\.connect\.(s3|kinesis|sqs|aws\.(lambda|dynamodb|cloudwatch))\./, [AWS_KEYS]],
  [/^io\.aiven\.kafka\.connect\.s3\./, [AWS_KEYS, { keys: ['aws_access_key_id', 'aws_secret_access_key'] }]],
  [/^io\.(aiven\.kafka|confluent)\.connect\.gcs\./, [google('gcs.credentials.json')]],
  [/^com\.wepay\.kafka\.connect\.bigquery\./, [google('keyfile', ['keySource', 'JSON'])]],
  [/^io\.(debezium\.connector|confluent\.connect\.gcp)\.spanner\./, [google('gcp.spanner.credentials.json')]],
  [/^io\.confluent\.connect\.gcp\.pubsub\./, [google('gcp.pubsub.credentials.json')]],
  [
    /^io\.lenses\.streamreactor\.connect\.aws\.s3\./,
    [
      {
        keys: ['connect.s3.aws.access.key', 'connect.s3.aws.secret.key'],
        mode: ['connect.s3.aws.auth.mode', 'Credentials'],
      },
    ],
  ],
  [
    /^io\.lenses\.streamreactor\.connect\.gcp\.storage\./,
    [google('connect.gcpstorage.gcp.credentials', ['connect.gcpstorage.gcp.auth.mode', 'Credentials'])],
  ],
  [
    /^io\.lenses\.streamreactor\.connect\.datalake\./,
    ['Credentials', 'ConnectionString', 'ServicePrincipal'].map((mode) => ({ keys: [], mode: [DATA_LAKE_MODE, mode] })),
  ],
  [
    /^com\.nordstrom\.kafka\.connect\.sqs\./,
    [
      {
        keys: ['sqs.credentials.provider.accessKeyId', 'sqs.credentials.provider.secretKey'],
        mode: ['sqs.credentials.provider.class', 'com.nordstrom.kafka.connect.auth.AWSUserCredentialsProvider'],
        undeclared: true,
      },
    ],
  ],
  [/^(com\.amazon\.kinesis\.kafka|software\.amazon\.event\.kafkaconnector)\./, []],
]

const CLOUD_SERVICE =
  /(S3|Sqs|SQS|Sns|SNS|Kinesis|Firehose|Dynamo(Db|DB)|Lambda|EventBridge|CloudWatch|Gcs|GCS|GCP|Gcp|Big[Qq]uery|Big[Tt]able|Spanner)(?![a-z])/
const CREDENTIAL = /secret[._-]?(access[._-]?)?key$|credentials?([._-]?json)?$|keyfile$/i

/** Undefined for a plugin that is not known to use a cloud's client. */
export function loginsOf(input: PolicyInput): CloudLogin[] | undefined {
  const { className, config, policy } = input
  if (isCamel(className)) {
    const key = findKamelet(className)?.keys.find(({ name }) => name === 'serviceAccountKey')?.key
    return key ? [google(key)] : undefined
  }
  const known = PLUGINS.find(([classes]) => classes.test(className))?.[1]
  if (known) return typeof known === 'function' ? known(input) : known
  if (!CLOUD_SERVICE.test(simpleName(className))) return undefined
  const keys = policy.definition(className)?.map(({ name }) => name) ?? Object.keys(config)
  return keys.filter((key) => CREDENTIAL.test(key)).map((key) => ({ keys: [key] }))
}
