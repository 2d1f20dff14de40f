import type { Binding, Card, CardField, Rule, When } from '@/lib/domain/catalog/card'
import { genericClass, kameletSink, NO_HEADERS, SINK_RULES } from './camel-classes'
import { SKIP_TOMBSTONES, USE_ERROR_HANDLER } from './camel-delivery'
import { fixed, TASKS, TOPICS_TO_READ, TRANSFORMS, under } from './common'
import { choiceField, textField } from './fields'
import {
  AUTHENTICATION_TYPE,
  AUTHENTICATION_TYPES,
  kameletLogin,
  LOGIN_BEFORE_4,
  LOGIN_FIELDS,
  LOGIN_FROM_4,
  type SalesforceLogin,
} from './salesforce-login'

const OPERATION = 'camel.sink.path.operationName'
const REFUSED =
  'A failed write is tried five more times. Then it fails the task, unless it skips failed records into a dead-letter topic.'

const apiName = (id: string, label: string, placeholder: string): CardField =>
  textField(id, label, {
    placeholder,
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

const only = (when: When, rules: Rule[]): Rule[] => rules.map((rule) => ({ ...rule, when }))

const DELETE_BY = choiceField('deleteBy', 'What to delete', {
  section: 'Write to',
  initial: 'value',
  required: 'form',
  choices: [
    {
      value: 'value',
      label: "The ID in each record's value",
      help: 'The value is the bare Salesforce ID, without quotes. A tombstone is skipped.',
    },
    {
      value: 'tombstone',
      label: "The ID in each tombstone's key",
      help: 'A record with a value is skipped, so an update sink can read the same topic.',
    },
  ],
})

const WHEN_NOT_FOUND = choiceField('notFoundBehaviour', 'When the record is not found', {
  section: 'Write to',
  initial: 'EXCEPTION',
  choices: [
    {
      value: 'EXCEPTION',
      label: 'Count it as a failed write',
      help: 'This also happens when an ID arrives twice, as it can after a crash.',
    },
    { value: 'NULL', label: 'Skip it', help: 'With a misspelt object, nothing is deleted and no error shows.' },
  ],
})

const DELETE_RULES: Rule[] = [
  ...SINK_RULES.filter((rule) => !SKIP_TOMBSTONES.includes(rule)),
  { key: 'camel.sink.endpoint.notFoundBehaviour', field: WHEN_NOT_FOUND.id },
  ...only({ deleteBy: ['value'] }, [...SKIP_TOMBSTONES, ...NO_HEADERS]),
  ...only({ deleteBy: ['tombstone'] }, [
    { key: 'transforms', items: ['onlyTombstones'] },
    // The form adds no step that both choices share, so with the same alias a stored sink without it would get none.
    { key: 'predicates', items: ['hasNoValue'] },
    ...fixed({
      'transforms.onlyTombstones.type': `${TRANSFORMS}.Filter`,
      'transforms.onlyTombstones.predicate': 'hasNoValue',
      'transforms.onlyTombstones.negate': 'true',
      'predicates.hasNoValue.type': `${TRANSFORMS}.predicates.RecordIsTombstone`,
    }),
    ...keyAsHeader('sObjectId'),
  ]),
]

interface Operation {
  verb: string
  summary: string
  fields: CardField[]
  /** `record` says what a Kafka record must hold, which differs by class. */
  kamelet: { name: string; fields: string[]; record: string; withheld?: string }
  generic: { rules: Rule[]; record: string; fields?: CardField[]; clues?: Binding['clues'] }
}

/** For Camel 4, and for the versions before it. */
function genericBindings({ verb, fields, generic }: Operation): [Binding, Binding] {
  const base = genericClass('sink', 'salesforce')
  const identity = { ...base.identity, [OPERATION]: [`${verb}SObject`] }
  const withLogin = (login: SalesforceLogin, ...more: Rule[]): Binding => ({
    ...base,
    ...login,
    identity,
    clues: { ...login.clues, ...generic.clues },
    notes: [generic.record, REFUSED],
    rules: [
      ...fixed({
        'camel.sink.component': 'salesforce',
        [OPERATION]: `${verb}SObject`,
        'camel.sink.endpoint.rawPayload': 'true',
      }),
      ...under('camel.sink.endpoint.', ...fields.map(({ id }) => id)),
      ...login.rules,
      ...generic.rules,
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
  const { verb, summary, fields, kamelet, generic } = operation
  const [from4, before4] = genericBindings(operation)
  const login = kameletLogin('')
  return {
    id: `salesforce-${verb}-sink`,
    title: `Salesforce ${verb} sink`,
    summary,
    family: 'Salesforce',
    direction: 'sink',
    keywords: ['crm', 'sfdc', 'sobject', 'camel'],
    fields: [TOPICS_TO_READ, ...fields, ...(generic.fields ?? []), ...LOGIN_FIELDS, TASKS],
    bindings: [
      from4,
      {
        ...kameletSink(kamelet.name, { fields: kamelet.fields, notes: [kamelet.record, REFUSED] }, login),
        help: login.help,
        ...(kamelet.withheld && { withheld: kamelet.withheld }),
      },
      before4,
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
    generic: { rules: [...SINK_RULES, ...NO_HEADERS], record: FIELDS_AS_JSON },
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
      rules: [...SINK_RULES, ...keyAsHeader('sObjectId')],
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
      withheld:
        "Camel's ready-made upsert connector drops the entries that Salesforce refuses, without an error. Ask the platform team to give Camel's generic connector camel-salesforce.",
    },
    generic: {
      rules: [...SINK_RULES, ...keyAsHeader('sObjectIdValue')],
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
    generic: {
      rules: DELETE_RULES,
      fields: [DELETE_BY, WHEN_NOT_FOUND],
      clues: { deleteBy: [{ value: 'tombstone', key: 'transforms.onlyTombstones.negate' }, { value: 'value' }] },
      record: 'Each Kafka record deletes at most one Salesforce record.',
    },
  }),
]
