export const NAME_PATTERN = /^[A-Za-z0-9][A-Za-z0-9._-]{0,199}$/

/** What the connectors and topics of temporary runs start with. Connect's principal is denied `<topicPrefix>.`. */
export const runPrefix = (topicPrefix: string): string => `${topicPrefix}-run.`

/** Whether a connector is a temporary run's, of this installation or another. */
export const isRunName = (name: string): boolean => /-run\.[\w.-]{1,200}\.[0-9a-f]{20}$/.test(name)

/** Why this cannot be the name of a new connector, if it cannot. */
export function newNameProblem(name: string): string | undefined {
  if (isRunName(name)) return 'Names of this form are kept for trials and resends.'
  if (NAME_PATTERN.test(name)) return undefined
  if (name === '') return 'Give the connector a name.'
  if (name.length > 200) return 'A name has at most 200 characters.'
  return 'Use letters, digits, dots, dashes and underscores, and start with a letter or digit.'
}

/**
 * Why no call may be sent to Connect for an existing name, if so. Such a call fails or, worse, reaches another
 * connector: through a follower, deleting `a;b` deletes `a`.
 */
export function unaddressableName(name: string): string | undefined {
  const character = /[/%\\{};]/.exec(name)?.[0]
  if (character) return `Kafka Connect's URLs mishandle "${character}" in a name.`
  if (/\p{Cc}/u.test(name)) return 'Kafka Connect refuses control characters in a name.'
  if (/^\.{0,2}$/.test(name)) return `"${name}" cannot be part of a URL.`
  if (name.startsWith(' ') || name.endsWith(' '))
    return 'Kafka Connect trims the spaces around a name in some calls only.'
  if (name.length > 300) return "The name is too long for Kafka Connect's URLs."
}

/** The characters and the length that Kafka allows in a topic's name. */
export const TOPIC_NAME = /^[\w.-]{1,249}$/
