import type { Bundle } from './artifacts'

const tags = (names: string[], coordinates: string): string =>
  coordinates
    .split(':')
    .map((value, index) => `<${names[index]}>${value}</${names[index]}>`)
    .join('')

/** A Maven project that only depends on the bundle's artifacts. */
export function pom({ name, artifacts, exclude = [] }: Bundle): string {
  const exclusions = exclude.map((id) => `<exclusion>${tags(['groupId', 'artifactId'], id)}</exclusion>`).join('')
  const dependencies = artifacts.map(
    (id) =>
      `<dependency>${tags(['groupId', 'artifactId', 'version'], id)}<exclusions>${exclusions}</exclusions></dependency>`,
  )
  return `<project>
<modelVersion>4.0.0</modelVersion>
<groupId>patchbay</groupId><artifactId>${name}</artifactId><version>1</version><packaging>pom</packaging>
<dependencies>
${dependencies.join('\n')}
</dependencies>
</project>
`
}
