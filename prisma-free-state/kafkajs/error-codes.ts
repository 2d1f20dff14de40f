import errors from 'kafkajs/src/protocol/error.js'

export const ErrorCode = {
  none: 0,
  unknownTopic: 3,
  notCoordinator: 16,
  invalidTopic: 17,
  topicDenied: 29,
  groupDenied: 30,
  notAttempted: 55,
  unknownGroup: 69,
}

/** INVALID_CONFIG, INVALID_REQUEST and POLICY_VIOLATION. */
export const CONFIG_REFUSALS = [40, 42, 44]

/** The topic is named if an ACL denies it. */
export function throwIfFailed(errorCode: number, topic?: string): void {
  if (errorCode !== ErrorCode.none) throw Object.assign(errors.createErrorFromCode(errorCode), { topic })
}
