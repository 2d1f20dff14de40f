import type { Card, CardField } from '@/lib/domain/catalog/card'
import { kameletSink, kameletSource, uriPart, type KameletPart } from './camel-classes'
import { host, inSection, port, TASKS, TOPIC_TO_WRITE, TOPICS_TO_READ } from './common'
import { choiceField, secretField, switchField, textField } from './fields'

const ON_WORKER = { adminOnly: true, when: { login: ['key'] } }

const SERVER: CardField[] = inSection(
  'Server',
  host('connectionHost', 'sftp.example.com'),
  { ...port('connectionPort', '22'), required: 'form' },
  choiceField('strictHostKeyChecking', 'Host key', {
    initial: 'yes',
    required: 'form',
    help: "To check it, the platform team adds the server to the workers' ~/.ssh/known_hosts. Unchecked, an impostor could take the login.",
    choices: [
      { value: 'yes', label: 'Check it' },
      { value: 'no', label: 'Trust any server' },
    ],
  }),
  choiceField('login', 'Sign in with', {
    initial: 'password',
    required: 'form',
    choices: [
      { value: 'password', label: 'A password' },
      { value: 'key', label: 'A private key on the worker', adminOnly: true },
    ],
  }),
  textField('username', 'User name', { required: 'form' }),
  secretField('password', 'Password', { required: 'form', when: { login: ['password'] } }),
  {
    ...uriPart('privateKeyFile', 'Private key file', '/etc/connect/id_ed25519', 'A path on every worker.'),
    ...ON_WORKER,
  },
  secretField('privateKeyPassphrase', 'Passphrase', { ...ON_WORKER }),
)

const DIRECTORY = uriPart('directoryName', 'Folder', 'orders/incoming', "From the user's home folder.")

const SERVER_PART: KameletPart = {
  fields: ['directoryName', ...SERVER.map(({ id }) => id).filter((id) => id !== 'login')],
  clues: { login: [{ value: 'key', key: 'privateKeyFile' }, { value: 'password' }] },
  // Otherwise the key of any server that this connector meets is added to known_hosts, where every other one trusts it.
  rules: [{ key: 'useUserKnownHostsFile', value: 'false', when: { strictHostKeyChecking: ['no'] } }],
}

/** The Kamelet cannot move a file, so keeping it is the only choice that is safe on every plugin. */
const AFTER_READING = choiceField('delete', 'After reading', {
  initial: 'false',
  required: 'form',
  choices: [
    {
      value: 'false',
      label: 'Keep the file',
      help: 'Every file is read again after a pause or restart, and a changed file only then. Clear old files away: past 1,000, they repeat without end.',
    },
    {
      value: 'true',
      label: 'Delete the file',
      help: "Unless the plugin's folder has camel-management, a file is deleted before Kafka has it, and a failure or restart loses it.",
    },
  ],
})

export const sftpSource: Card = {
  id: 'sftp-source',
  title: 'SFTP source',
  summary: 'Read the files of a folder on an SFTP server into Kafka, one record for each.',
  family: 'Camel',
  direction: 'source',
  keywords: ['ssh', 'ftp', 'files', 'download'],
  fields: [
    ...SERVER,
    ...inSection('Read from', DIRECTORY, AFTER_READING),
    TOPIC_TO_WRITE,
    switchField('recursive', 'Read subfolders too'),
  ],
  bindings: [
    kameletSource('sftp-source', SERVER_PART, {
      fields: ['delete', 'recursive'],
      // Camel would remember a deleted file's name, and never read the next file of that name.
      rules: [{ key: 'idempotent', value: 'false', when: { delete: ['true'] } }],
      notes: [
        'A file can be read while it is still being written. Upload it under a name that starts with a dot, which is skipped, and then rename it.',
        "If it cannot connect or sign in, it still shows as running: only the worker's log tells.",
        'A file must fit in one Kafka record: about 1 MB, unless the topic and the worker allow more.',
      ],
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
