import type { Card, When } from '@/lib/domain/catalog/card'
import { genericClass, kameletClass } from './camel-classes'
import {
  converters,
  fixed,
  fixedWhen,
  JSON_CONVERTER,
  SOURCE_TOPIC,
  STRING_CONVERTER,
  TOPIC_TO_WRITE,
  TRANSFORMS,
  under,
} from './common'
import { numberField, textField } from './fields'

const WITH_MESSAGE: When = { message: 'set' }

export const timerSource: Card = {
  id: 'timer-source',
  title: 'Timer source',
  summary: 'Write a message to a topic at a steady interval: a heartbeat, or a first test.',
  family: 'Camel',
  direction: 'source',
  keywords: ['tick', 'schedule', 'clock'],
  fields: [
    textField('message', 'Message', { section: 'Send', initial: 'Hello from Patchbay' }),
    numberField('period', 'Interval in milliseconds', {
      section: 'Send',
      min: 1,
      initial: '1000',
      placeholder: '1000',
    }),
    TOPIC_TO_WRITE,
    numberField('repeatCount', 'Number of messages', {
      min: 0,
      help: 'Counted from each start of the task. Empty means no end.',
    }),
    textField('timerName', 'Timer name', { initial: 'tick', required: 'form' }),
  ],
  bindings: [
    {
      ...kameletClass('timer-source'),
      overrides: { message: { required: 'always' } },
      rules: [
        SOURCE_TOPIC,
        ...under('camel.kamelet.timer-source.', 'message', 'period', 'repeatCount'),
        ...converters(STRING_CONVERTER),
      ],
    },
    {
      ...genericClass('source', 'timer'),
      overrides: { message: { help: 'Each record is {"message": "…"}. Without a message, its value is null.' } },
      rules: [
        SOURCE_TOPIC,
        ...fixed({ 'camel.source.component': 'timer', 'key.converter': STRING_CONVERTER }),
        ...under('camel.source.path.', 'timerName'),
        ...under('camel.source.endpoint.', 'period', 'repeatCount'),
        // The generic timer has no body, so transforms build one around its null.
        { key: 'transforms.message.static.value', field: 'message' },
        { key: 'transforms', items: ['wrap', 'message', 'unwrap'], when: WITH_MESSAGE },
        ...fixedWhen(WITH_MESSAGE, {
          'transforms.wrap.type': `${TRANSFORMS}.HoistField$Value`,
          'transforms.wrap.field': 'body',
          'transforms.message.type': `${TRANSFORMS}.InsertField$Value`,
          'transforms.message.static.field': 'message',
          'transforms.unwrap.type': `${TRANSFORMS}.ReplaceField$Value`,
          'transforms.unwrap.exclude': 'body',
          'value.converter': JSON_CONVERTER,
          'value.converter.schemas.enable': 'false',
        }),
        ...fixed({ 'value.converter': STRING_CONVERTER }, { message: 'unset' }),
      ],
    },
  ],
}
