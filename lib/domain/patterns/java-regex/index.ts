/**
 * The only reader of Java's regular expressions. It accepts what java.util.regex and RE2 read alike, and takes any other
 * pattern to match anything. `against-java.test.ts` compares it with Java and with Kafka's own classes.
 */
export { examplesOf } from './examples'
export { joinList, patternsIn } from './list'
export { isInvalid, readRegex, type Regex } from './regex'
export { mayMatchLineBreak, namesMissingGroup, replace } from './replace'
export { ANYTHING, MAX_NAME, startsOf, type Start } from './starts'
