import { existsSync, readFileSync } from 'node:fs'
import { dirname, resolve } from 'node:path'

const withoutFences = (markdown: string): string => markdown.replace(/^ *(`{3,})[^]*?^ *\1/gm, '')

/** The ids that GitHub gives a page's headings. */
export function anchorsIn(markdown: string): Set<string> {
  const anchors = new Set<string>()
  for (const [, heading = ''] of withoutFences(markdown).matchAll(/^#{1,6} +(.+)$/gm)) {
    const words = heading.replace(/\[(.*?)\]\(.*?\)/g, '$1').toLowerCase()
    const slug = words.replace(/[^\p{L}\p{N} _-]/gu, '').replaceAll(' ', '-')
    let anchor = slug
    for (let repeat = 1; anchors.has(anchor); repeat++) anchor = `${slug}-${repeat}`
    anchors.add(anchor)
  }
  return anchors
}

/** Targets of links, images and link definitions, but for those with a scheme. */
export function relativeLinksIn(markdown: string): string[] {
  const prose = withoutFences(markdown).replace(/(`+).+?\1/g, '')
  return [...prose.matchAll(/\]\(([^\s)]+)|^\[.+?\]: +(\S+)/gm)]
    .map(([, inline, defined]) => (inline ?? defined)!)
    .filter((target) => !/^[a-z]+:/i.test(target))
}

export function brokenLinksOf(page: string): string[] {
  return relativeLinksIn(readFileSync(page, 'utf8')).filter((link) => {
    const [path, anchor] = link.split('#')
    const file = path ? resolve(dirname(page), decodeURIComponent(path)) : page
    if (!existsSync(file)) return true
    return anchor !== undefined && !anchorsIn(readFileSync(file, 'utf8')).has(anchor)
  })
}
