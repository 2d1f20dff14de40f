import { canBeEmpty, LINE_BREAKS, type Characters, type Node, type Range, type Syntax } from './syntax'

/** `invalid`: Java is sure to refuse the pattern. `unsupported`: Java may accept it, and read it unlike RE2. */
export type RegexFault = 'invalid' | 'unsupported'

const MAX_LENGTH = 100_000
const MAX_DEPTH = 30
const MAX_COUNT = 1000
const LAST_CODE = 0x10ffff

const code = (character: string): number => character.charCodeAt(0)
const single = (character: string): Range => [code(character), code(character)]
const spans = (...pairs: string[]): Range[] => pairs.map((pair) => [pair.charCodeAt(0), pair.charCodeAt(1)])
const complement = (sorted: Range[]): Range[] =>
  [...sorted, [LAST_CODE + 1]].map(([first], index) => [(sorted[index - 1]?.[1] ?? -1) + 1, first! - 1])

const SHORTHANDS: Record<string, Range[]> = { d: spans('09'), s: spans('\t\r', '  '), w: spans('09', 'AZ', '__', 'az') }
const CONTROLS: Record<string, string> = { t: '\t', n: '\n', r: '\r', f: '\f' }

class Refused extends Error {
  constructor(readonly refusal: RegexFault) {
    super(refusal)
  }
}

/** Reads by recursive descent, and refuses at the first thing that it does not know. */
class Parser {
  private at = 0
  private readonly groups: Syntax['groups'] = []
  private readonly flags: string

  constructor(private readonly source: string) {
    this.flags = this.take(/\(\?(i|s|is|si)\)/y)?.[1] ?? ''
  }

  parse(): Syntax {
    const root = this.choice(0)
    if (this.at < this.source.length) throw new Refused('invalid')
    return { root, groups: this.groups }
  }

  private take(token: RegExp): RegExpExecArray | null {
    token.lastIndex = this.at
    const found = token.exec(this.source)
    if (found) this.at = token.lastIndex
    return found
  }

  private characters(ranges: Range[], negated = false): Characters {
    return { kind: 'characters', ranges, negated, ignoresCase: this.flags.includes('i') }
  }

  private choice(depth: number): Node {
    if (depth > MAX_DEPTH) throw new Refused('unsupported')
    const options = [this.sequence(depth)]
    while (this.take(/\|/y)) options.push(this.sequence(depth))
    return options.length === 1 ? options[0]! : { kind: 'choice', options }
  }

  private sequence(depth: number): Node {
    const items: Node[] = []
    while (!this.take(/(?=[|)]|$)/y)) {
      const quoted = this.take(/\\Q([ -[\]-~]{1,249})\\E/y)?.[1]
      if (quoted) items.push(...[...quoted].map((character) => this.characters([single(character)])))
      items.push(this.repeated(quoted ? items.pop()! : this.atom(depth)))
    }
    return { kind: 'sequence', items }
  }

  private atom(depth: number): Node {
    if (this.take(/\^|\\A/y)) return { kind: 'anchor', at: 'start' }
    if (this.take(/\$|\\z/y)) return { kind: 'anchor', at: 'end' }
    if (this.take(/\\b/y)) return { kind: 'anchor', at: 'boundary' }
    if (this.take(/\./y)) return this.characters(this.flags.includes('s') ? [] : LINE_BREAKS.map(single), true)
    if (this.take(/\(/y)) return this.group(depth)
    if (this.take(/\[/y)) return this.characterClass()
    if (this.take(/[*+?]/y)) throw new Refused('invalid')
    if (this.take(/\{/y)) throw new Refused('unsupported')
    return this.characters(this.shorthand() ?? [single(this.literal())])
  }

  private group(depth: number): Node {
    const captures = !this.take(/\?:/y)
    const name = captures ? this.take(/\?<([a-zA-Z][a-zA-Z0-9]*)>/y)?.[1] : undefined
    if (this.take(/\?/y) || (name && this.groups.some((each) => each.name === name))) throw new Refused('unsupported')
    const index = captures ? this.groups.push({ name }) : 0
    const body = this.choice(depth + 1)
    if (!this.take(/\)/y)) throw new Refused('invalid')
    return captures ? { kind: 'capture', index, body } : body
  }

  private characterClass(): Node {
    const negated = Boolean(this.take(/\^/y))
    const ranges: Range[] = []
    do {
      if (this.at === this.source.length) throw new Refused('invalid')
      // In Java these start a class within the class, or an intersection. In RE2 they are plain characters.
      if (this.take(/[[\]]|&&|--/y)) throw new Refused('unsupported')
      ranges.push(...(this.shorthand() ?? [this.range()]))
    } while (!this.take(/\]/y))
    return this.characters(ranges, negated)
  }

  private range(): Range {
    const first = this.literal()
    if (!this.take(/-(?!\])/y)) return single(first)
    if (this.take(/[[&-]/y)) throw new Refused('unsupported')
    const last = this.literal()
    if (last < first) throw new Refused('invalid')
    return [code(first), code(last)]
  }

  private shorthand(): Range[] | undefined {
    const letter = this.take(/\\([dswDSW])/y)?.[1]
    return letter ? (SHORTHANDS[letter] ?? complement(SHORTHANDS[letter.toLowerCase()]!)) : undefined
  }

  private literal(): string {
    const [, plain, punctuation, control, hex] =
      this.take(/([^\\\ud800-\udfff])|\\([ -/:-@[-`{-~])|\\([tnrf])|\\x([0-7][\da-fA-F])/y) ?? []
    const character = hex
      ? String.fromCharCode(parseInt(hex, 16))
      : control
        ? CONTROLS[control]
        : (plain ?? punctuation)
    // Java ignores the case of ASCII letters only.
    if (!character || (this.flags.includes('i') && character > '\x7f')) throw new Refused('unsupported')
    return character
  }

  private repeated(body: Node): Node {
    const [text, least, comma, most] = this.take(/[*+?]|\{(0|[1-9]\d{0,3})(?:(,)(0|[1-9]\d{0,3})?)?\}/y) ?? []
    if (!text) {
      // A list of patterns is split at commas and joined with bars, which turns `{1,2}` into this.
      if (body.kind === 'characters' && this.take(/\{\d+\|/y)) throw new Refused('invalid')
      return body
    }
    const min = least ? Number(least) : Number(text === '+')
    const max = text === '?' ? 1 : most ? Number(most) : least && !comma ? min : Infinity
    const lazy = Boolean(this.take(/\?/y))
    // The engines disagree on when to leave a loop whose body has matched nothing.
    const emptyLoop = body.kind === 'anchor' || (text !== '?' && canBeEmpty(body))
    const badCount = max === 0 || max < min || (max === Infinity ? min : max) > MAX_COUNT
    if (emptyLoop || badCount || this.take(/[*+?{]/y)) throw new Refused('unsupported')
    return { kind: 'repeat', body, min, max, lazy }
  }
}

/**
 * Parses the part of Java's syntax that RE2 reads alike. It leaves out lookarounds, back references, possessive
 * quantifiers, nested and named classes, and all flags but a leading `(?i)` or `(?s)`.
 */
export function parse(source: string): Syntax | RegexFault {
  // Connect replaces a reference before Java sees the pattern.
  if (source.length > MAX_LENGTH || source.includes('${')) return 'unsupported'
  try {
    return new Parser(source).parse()
  } catch (error) {
    if (error instanceof Refused) return error.refusal
    throw error
  }
}
