import { model } from '@/lib/contract/models/model'
import { results } from '@/lib/contract/models/common'
import { asConnector, SAVE_PROBLEMS, SAVED } from '@/lib/contract/models/connector'
import { CONNECTOR, done, ok, type Tag } from '@/lib/contract/route'
import { stateBody } from '@/lib/contract/requests/connectors'
import {
  acceptDriftBody,
  actionsBody,
  autoRestartBody,
  restartBody,
  restoreDriftBody,
} from '@/lib/contract/requests/operating'
import { lagViewSchema } from '@/lib/contract/schemas/lag'

const lag = model('Lag', 'How far a sink is behind its topics, in offsets. Null means unknown.', lagViewSchema, {
  total: 'The sum over the partitions whose lag is known. When it is null, `problem` says why.',
  samples: 'Oldest first.',
})

const UNMANAGED = { 409: 'Patchbay does not manage the connector as it stands.' }
const KIND = "The connector's `driftKind`, as the caller saw it."

export const operating: Tag = {
  name: 'Operating',
  description: 'Pause, resume, stop and restart connectors, and settle drift.',
  operations: {
    [`PUT ${CONNECTOR}/state`]: {
      id: 'setState',
      summary: 'Pause, stop or resume a connector',
      details: 'It skips policy, validation and review.',
      who: 'operator',
      body: stateBody,
      notes: { state: '`running` also lifts a pause made directly in Connect.' },
      example: { body: { state: 'paused' } },
      conditional: true,
      answers: { 200: asConnector('The state is stored, and the worker applies it.') },
      problems: UNMANAGED,
    },
    [`POST ${CONNECTOR}/restart`]: {
      id: 'restartConnector',
      summary: 'Restart a connector or its tasks',
      who: 'operator',
      body: restartBody,
      notes: { scope: "Everything, what has failed, or a task's id." },
      example: { body: { scope: 'failed' } },
      answers: done('Connect has taken the order.'),
      problems: UNMANAGED,
    },
    [`PUT ${CONNECTOR}/auto-restart`]: {
      id: 'setAutoRestart',
      summary: 'Switch automatic restart on or off',
      who: 'operator',
      body: autoRestartBody,
      example: { body: { enabled: false } },
      conditional: true,
      answers: { 200: asConnector('The connector.') },
      problems: UNMANAGED,
    },
    'POST /api/v1/actions': {
      id: 'actOnConnectors',
      summary: 'Pause, resume, stop or restart many connectors',
      who: 'operator',
      body: actionsBody,
      example: { body: { connectors: { cluster: 'dev', health: 'failed' }, action: 'restart-failed' } },
      answers: ok('A result for each, refusals included.', results),
    },
    [`POST ${CONNECTOR}/drift/restore`]: {
      id: 'restoreDrift',
      summary: 'Make Connect match the registry again',
      who: 'editor',
      body: restoreDriftBody,
      notes: { kind: KIND },
      conditional: true,
      answers: { 200: asConnector('The connector.') },
      problems: { 409: 'There is no drift, or `kind` is not its `driftKind`.' },
    },
    [`POST ${CONNECTOR}/drift/accept`]: {
      id: 'acceptDrift',
      summary: 'Take what Connect has into the registry',
      details: 'It is checked and reviewed like a save. Only an admin accepts a deletion.',
      who: 'editor',
      body: acceptDriftBody,
      notes: { kind: KIND, changes: "The connector's `drift`, as the caller saw it." },
      conditional: true,
      answers: { 200: SAVED[200], 202: SAVED[202], ...done('A deletion was accepted.') },
      problems: { ...SAVE_PROBLEMS, 409: 'There is no drift, or it is not what `kind` or `changes` says.' },
    },
    [`GET ${CONNECTOR}/lag`]: {
      id: 'getLag',
      summary: "Read a sink's lag",
      who: 'anyone',
      answers: ok('The latest measurement, and those before it.', lag),
      problems: { 404: 'There is no such connector, or it is a source.' },
    },
  },
}
