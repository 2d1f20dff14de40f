const LABELS = new Map([
  ['config', 'Config'],
  ['starts', 'Starts'],
  ['signs in', 'Signs in'],
  ['tables', 'Tables'],
  ['converters', 'Converters'],
  ['source', 'Source'],
  ['key.converter', 'Key converter'],
  ['value.converter', 'Value converter'],
  ['header.converter', 'Header converter'],
])

/** The words for a check or a step, such as "Transform mask" for `transforms.mask`. */
export const stepLabel = (name: string): string => LABELS.get(name) ?? name.replace(/^transforms\./, 'Transform ')
