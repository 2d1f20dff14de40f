import { parse, type Command, type HereDoc, type SyntaxNode, type Word, type WordPart } from 'unbash'
import { decodeParam } from '@/lib/base/text'
import { locator, unreadable, type Note } from './notes'
import { parseJson } from './parse-json'
import type { TreeMember, Tree } from './tree'
import { reportUnread, type Span } from './unread-shell'

/** Nothing is run, expanded or fetched: the command is only taken apart. */

interface Body extends Span {
  text: string
  parts?: readonly WordPart[]
}

const DATA_OPTION = /^(?:--(?:data(?:-raw|-binary|-ascii)?|json)(?:=|$)|-[sSivkLf]*d)/
const CONNECTOR_URL = /\/connectors\/([^/?#\s$`]+)\/config\/?(\?|$)/

const wordsOf = ({ name, args }: Command): Word[] => [name, ...args].filter((word) => word?.type === 'Word')

const isAssignment = ({ type }: SyntaxNode): boolean => type === 'Assignment'

function childrenOf(node: SyntaxNode): readonly SyntaxNode[] {
  if (node.type === 'Command') return [...node.prefix, ...wordsOf(node), ...node.args.filter(isAssignment)]
  if (node.type === 'Assignment') return [node.value]
  if (node.type === 'Word' || node.type === 'DoubleQuoted') return node.parts ?? []
  // A script in escaped backticks has positions of its own, and is left to `reportUnread`.
  if (node.type === 'CommandExpansion') return node.script && node.script.source === undefined ? [node.script] : []
  if (node.type === 'Case') return node.items
  if ('commands' in node) return node.commands
  if ('command' in node) return [node.command]
  if (node.type === 'If') return [node.clause, node.then, ...node.elif, ...(node.else ? [node.else] : [])]
  if (node.type === 'Elif') return [node.clause, node.then]
  if (node.type === 'While') return [node.clause, node.body]
  return 'body' in node && typeof node.body === 'object' && node.body.type !== 'HereDocBody' ? [node.body] : []
}

/** Every command, also within `$(…)`, with the one that is piped into it. */
function commandsOf(node: SyntaxNode, fed?: SyntaxNode): { command: Command; fed?: SyntaxNode }[] {
  const piped = node.type === 'Pipeline'
  const inner = childrenOf(node).flatMap((child, index, all) => commandsOf(child, piped ? all[index - 1] : undefined))
  return node.type === 'Command' ? [{ command: node, fed }, ...inner] : inner
}

const wordBody = ({ value, pos, end, parts }: Word): Body => ({ text: value, pos, end, parts })

function hereBody({ body: { text, pos, end, parts }, delimiter }: HereDoc): Body {
  if (delimiter?.quoted) return { text, pos, end }
  return { text: text.replace(/\\([$`\\])|\\\n/g, '$1'), pos, end, parts }
}

function standardInput(command: Command, fed?: SyntaxNode): Body | undefined {
  for (const redirect of command.redirects) {
    if (redirect.type === 'HereDoc') return hereBody(redirect)
    if (redirect.type === 'HereString' && redirect.target) return wordBody(redirect.target)
  }
  if (fed?.type !== 'Command') return undefined
  const last = wordsOf(fed).at(-1)
  if (fed.name?.value === 'echo') return last && wordBody(last)
  return fed.name?.value === 'cat' ? standardInput(fed) : undefined
}

function dataOf(words: Word[]): Body | undefined {
  for (const [index, word] of words.entries()) {
    const option = DATA_OPTION.exec(word.value)?.[0]
    if (!option) continue
    if (option !== word.value) return { ...wordBody(word), text: word.value.slice(option.length) }
    const next = words[index + 1]
    return next && wordBody(next)
  }
}

const expands = (parts: readonly WordPart[] = []): boolean =>
  parts.some((part) =>
    part.type === 'DoubleQuoted' ? expands(part.parts) : /^(Simple|Parameter|Command|Arithmetic)Exp/.test(part.type),
  )

/** As `b` in `'a = 'b''`, where the inner quotes were meant as text. */
const isStray = (part: WordPart, index: number, parts: readonly WordPart[]): boolean =>
  part.type === 'Literal' && !part.text.startsWith('\\') && parts[index - 1]?.type === 'SingleQuoted'

/** The JSON that each `curl` sends, with the connector's name if its URL gives one. */
export function parseCurl(source: string, warnings: Note[]): { tree: Tree; name?: TreeMember }[] {
  // A copied command often has spaces after its backslashes.
  const text = source.replace(/\\[ \t]+$/gm, '\\')
  const locate = locator(text)
  const continued = /^ *curl\b.* [\^`]$/m.exec(text)
  if (continued)
    throw unreadable({
      line: locate(continued.index).line,
      message: "Only Bash's quoting is read. Paste the JSON alone.",
    })
  const script = parse(text)
  const [error] = script.errors ?? []
  if (error)
    throw unreadable({
      ...locate(error.pos),
      message: `This shell command is broken: ${error.message}. Mend it, or paste the JSON alone.`,
    })

  const curls: Span[] = []
  const bodies: Span[] = []
  const sent = commandsOf(script).flatMap(({ command, fed }) => {
    const all = wordsOf(command)
    const start = all.findIndex(({ value }) => /(^|\/)curl(\.exe)?$/.test(value))
    if (start < 0) return []
    curls.push(command)
    const words = all.slice(start + 1)
    const { line } = locate(command.pos)
    const data = dataOf(words)
    const url = words.find(({ value }) => /^[^\s{]*\/connectors\b/.test(value))?.value
    if (!data || (!url && !/connector\.class|^@/.test(data.text))) {
      warnings.push({ line, message: 'This curl command sends no config, and was skipped.' })
      return []
    }
    const body = /^@(-|\/dev\/stdin)$/.test(data.text) ? standardInput(command, fed) : data
    if (!body || /^(@|\$|`)/.test(body.text))
      throw unreadable({
        line,
        message: 'This command takes its config from a file or variable. Paste the JSON alone.',
      })
    bodies.push(body)
    if (expands(body.parts))
      warnings.push({
        line,
        message: 'Shell variables were kept as written. Replace them with their values.',
        doubtful: true,
      })
    if (words.some(({ value }) => /^(-\w*X|--request=)?PATCH$/.test(value)))
      warnings.push({ line, message: 'A PATCH holds only some of the keys. Give the whole config.', doubtful: true })

    if (body.parts?.some(isStray))
      warnings.push({
        line,
        message: "The shell drops a ' inside single quotes. Write it as '\\'' to keep it.",
        doubtful: true,
      })

    // A shell variable is no name, so the preview asks for one.
    const named = CONNECTOR_URL.exec(url ?? '')?.[1]
    const name: TreeMember | undefined = named
      ? { key: 'name', line, value: { kind: 'scalar', text: decodeParam(named), line } }
      : undefined
    return parseJson(body.text, locate(body.pos).line).map((tree) => ({ tree, name }))
  })
  for (const note of reportUnread(text, script.commands, curls, bodies)) warnings.push(note)
  return sent
}
