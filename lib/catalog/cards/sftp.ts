import type { Card, CardField } from '@/lib/catalog/card'
import { kameletSink, kameletSource, URI_SAFE, uriPart, type KameletPart } from './camel-classes'
import { afterReading, host, inSection, port, TASKS, TOPIC_TO_WRITE, TOPICS_TO_READ } from './common'

const ON_WORKER = { adminOnly: true, when: { login: ['key'] } }

const SERVER: CardField[] = inSection(
  'Server',
  host('connectionHost', 'sftp.example.com'),
  { ...port('connectionPort', '22'), required: 'form' },
  {
    id: 'strictHostKeyChecking',
    label: 'Host key',
    kind: 'choice',
    initial: 'yes',
    required: 'form',
    help: "To check it, the platform team adds the server to the workers' ~/.ssh/known_hosts. Unchecked, an impostor could take the login.",
    choices: [
      { value: 'yes', label: 'Check it' },
      { value: 'no', label: 'Trust any server' },
    ],
  },
  {
    id: 'login',
    label: 'Sign in with',
    kind: 'choice',
    initial: 'password',
    required: 'form',
    choices: [
      { value: 'password', label: 'A password' },
      { value: 'key', label: 'A private key on the worker', adminOnly: true },
    ],
  },
  { id: 'username', label: 'User name', kind: 'text', required: 'form', pattern: URI_SAFE },
  { id: 'password', label: 'Password', kind: 'secret', required: 'form', when: { login: ['password'] } },
  {
    ...uriPart('privateKeyFile', 'Private key file', '/etc/connect/id_ed25519', 'A path on every worker.'),
    ...ON_WORKER,
  },
  { id: 'privateKeyPassphrase', label: 'Passphrase', kind: 'secret', ...ON_WORKER },
)

const DIRECTORY = uriPart('directoryName', 'Folder', 'orders/incoming', "From the user's home folder.")

const SERVER_PART: KameletPart = {
  fields: ['directoryName', ...SERVER.map(({ id }) => id).filter((id) => id !== 'login')],
  clues: { login: [{ value: 'key', key: 'privateKeyFile' }, { value: 'password' }] },
}

export const sftpSource: Card = {
  id: 'sftp-source',
  title: 'SFTP source',
  summary: 'Read the files of a folder on an SFTP server into Kafka, one record for each.',
  family: 'Camel',
  direction: 'source',
  keywords: ['ssh', 'ftp', 'files', 'download'],
  fields: [
    ...SERVER,
    ...inSection(
      'Read from',
      DIRECTORY,
      afterReading('delete', 'Keep the file', 'Delete the file', 'Files that stay are read again after each restart.'),
    ),
    TOPIC_TO_WRITE,
    { id: 'recursive', label: 'Read subfolders too', kind: 'switch' },
  ],
  bindings: [
    kameletSource('sftp-source', SERVER_PART, {
      fields: ['delete', 'recursive'],
      notes: ['A file can be read while it is still being written: upload it elsewhere, then move it into the folder.'],
    }),
  ],
}

export const sftpSink: Card = {
  id: 'sftp-sink',
  title: 'SFTP sink',
  summary: 'Store each record as a file on an SFTP server.',
  family: 'Camel',
  direction: 'sink',
  keywords: ['ssh', 'ftp', 'files', 'upload'],
  fields: [TOPICS_TO_READ, ...SERVER, ...inSection('Write to', DIRECTORY), TASKS],
  bindings: [
    kameletSink('sftp-sink', SERVER_PART, { notes: ['Each record becomes a file of its own, with a generated name.'] }),
  ],
}
