import type { Binding, Card, CardField, Rule } from '@/lib/catalog/card'
import { genericClass, kameletSink, NO_HEADERS, SINK_RULES } from './camel-classes'
import { USE_ERROR_HANDLER } from './camel-delivery'
import { fixed, TASKS, TOPICS_TO_READ, under } from './common'
import {
  AUTHENTICATION_TYPE,
  AUTHENTICATION_TYPES,
  kameletLogin,
  LOGIN_BEFORE_4,
  LOGIN_FIELDS,
  LOGIN_FROM_4,
  type Login,
} from './salesforce-login'

const OPERATION = 'camel.sink.path.operationName'
const REFUSED = 'A record that Salesforce refuses fails the task, unless you set a dead-letter topic.'

const apiName = (id: string, label: string, placeholder: string): CardField => ({
  id,
  label,
  placeholder,
  kind: 'text',
  section: 'Write to',
  required: 'always',
  pattern: { regex: '^\\w+$', message: `Use the API name, such as ${placeholder}.` },
})

const OBJECT = apiName('sObjectName', 'Object', 'Contact')

/** Hands the record's key to Camel in a header, since in the URI it could set options. No other header gets through. */
const keyAsHeader = (header: string): Rule[] => [
  { key: 'transforms', items: ['recordId'] },
  ...fixed({
    'transforms.recordId.type': 'org.apache.camel.kafkaconnector.transforms.FieldsToHeadersTransform$Key',
    'transforms.recordId.headers': `CamelHeader.${header}`,
    'camel.map.properties': 'false',
    'camel.remove.headers.pattern': `(?!${header}$).*`,
  }),
]

interface Operation {
  verb: string
  summary: string
  fields: CardField[]
  /** `record` says what a Kafka record must hold, which differs by class. */
  kamelet: { name: string; fields: string[]; record: string }
  generic: { headers: Rule[]; record: string }
}

function genericBindings({ verb, fields, generic }: Operation): Binding[] {
  const base = genericClass('sink', 'salesforce')
  const identity = { ...base.identity, [OPERATION]: [`${verb}SObject`] }
  const withLogin = (login: Login, ...more: Rule[]): Binding => ({
    ...base,
    ...login,
    identity,
    notes: [generic.record, REFUSED],
    rules: [
      ...fixed({
        'camel.sink.component': 'salesforce',
        [OPERATION]: `${verb}SObject`,
        'camel.sink.endpoint.rawPayload': 'true',
      }),
      ...under('camel.sink.endpoint.', ...fields.map(({ id }) => id)),
      ...login.rules,
      ...SINK_RULES,
      ...generic.headers,
      ...more,
    ],
  })
  return [
    {
      ...withLogin(LOGIN_FROM_4, USE_ERROR_HANDLER),
      major: { from: 4 },
      identity: { ...identity, [AUTHENTICATION_TYPE]: Object.values(AUTHENTICATION_TYPES) },
    },
    { ...withLogin(LOGIN_BEFORE_4), id: 'generic-before-4', major: { below: 4 } },
  ]
}

function sink(operation: Operation): Card {
  const { verb, summary, fields, kamelet } = operation
  return {
    id: `salesforce-${verb}-sink`,
    title: `Salesforce ${verb} sink`,
    summary,
    family: 'Salesforce',
    direction: 'sink',
    keywords: ['crm', 'sfdc', 'sobject', 'camel'],
    fields: [TOPICS_TO_READ, ...fields, ...LOGIN_FIELDS, TASKS],
    bindings: [
      kameletSink(kamelet.name, { fields: kamelet.fields, notes: [kamelet.record] }, kameletLogin('')),
      ...genericBindings(operation),
    ],
  }
}

const FIELDS_AS_JSON = 'A record\'s value holds the fields as JSON, such as {"LastName": "Lovelace"}.'

export const salesforceSinks: Card[] = [
  sink({
    verb: 'create',
    summary: 'Create a Salesforce record, such as a contact or a case, from each Kafka record.',
    fields: [OBJECT],
    kamelet: { name: 'salesforce-create-sink', fields: ['sObjectName'], record: FIELDS_AS_JSON },
    generic: { headers: NO_HEADERS, record: FIELDS_AS_JSON },
  }),
  sink({
    verb: 'update',
    summary: 'Change the fields of Salesforce records, found by their Salesforce ID.',
    fields: [OBJECT],
    kamelet: {
      name: 'salesforce-update-sink',
      fields: [],
      record:
        'A record\'s value is {"sObjectName": "Contact", "sObjectId": "…", "payload": {…}}, so whoever writes to the topic chooses the object.',
    },
    generic: {
      headers: keyAsHeader('sObjectId'),
      record: "A record's key is the Salesforce ID, and its value holds the fields to change, as JSON.",
    },
  }),
  sink({
    verb: 'upsert',
    summary: 'Create or update Salesforce records, matched by an ID of your own.',
    fields: [
      OBJECT,
      {
        ...apiName('sObjectIdName', 'External ID field', 'Customer_Number__c'),
        help: 'A field of the object that is marked as an external ID.',
      },
    ],
    kamelet: {
      name: 'salesforce-composite-upsert-sink',
      fields: ['sObjectName', 'sObjectIdName'],
      record: 'A record\'s value is {"records": […]}. An entry that Salesforce refuses is dropped without an error.',
    },
    generic: {
      headers: keyAsHeader('sObjectIdValue'),
      record: "A record's key is the external ID, and its value holds the other fields, as JSON.",
    },
  }),
  sink({
    verb: 'delete',
    summary: 'Delete the Salesforce records whose IDs arrive on a topic.',
    fields: [OBJECT],
    kamelet: {
      name: 'salesforce-delete-sink',
      fields: [],
      record:
        'A record\'s value is {"sObjectName": "Contact", "sObjectId": "…"}, so whoever writes to the topic chooses the object.',
    },
    generic: { headers: NO_HEADERS, record: "A record's value is the bare Salesforce ID, without quotes." },
  }),
]
