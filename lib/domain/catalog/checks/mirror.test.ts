import { expect, test } from 'vitest'
import { checkMirror } from './mirror'

const refused = (keys: Record<string, string>) =>
  checkMirror({
    'connector.class': 'MirrorSourceConnector',
    'source.cluster.bootstrap.servers': 'a:1',
    'target.cluster.bootstrap.servers': 'b:1',
    ...keys,
  }).map(({ key }) => key)

test.each(['*', 'a, *.orders', '(a', 'a)', '[a'])('the list %s is refused, since Java cannot read it', (list) => {
  expect(refused({ topics: list, 'topics.exclude': list })).toEqual(['topics', 'topics.exclude'])
})

test.each(['a b', 'a\nb', 'a, b%', 'a&b', '#a'])('the list %j is refused, since it can match no topic', (list) => {
  expect(refused({ topics: list, 'topics.exclude': list })).toEqual(['topics', 'topics.exclude'])
})

test.each(['a ,\n b+', '[a-z&&[^b]]', '.*', '(?!a).*', 'a*+', '(a)\\1', '${env:TOPICS}', ''])(
  'the list %j is left to Java',
  (topics) => {
    expect(refused({ topics })).toEqual([])
  },
)
