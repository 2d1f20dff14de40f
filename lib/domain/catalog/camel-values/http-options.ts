/**
 * The names that Camel's HTTP component takes out of a URL's query string for itself: its options in 3.11 and 4.18, and
 * the endpoint's other methods, which it binds by reflection.
 */

/** Whole families, so that a later Camel's additions to them are covered too. */
const FAMILIES = /^(http|proxy|oauth2|ssl|x509|cookie|pollingconsumer|maphttp|multipartupload)/

const OTHERS = `allowJavaSerializedObject async authBearerToken authDomain authHost authMethod authMethodPriority
  authPassword authUsername authenticationPreemptive autowiredEnabled binding bridgeEndpoint bridgeErrorHandler
  camelContext canConnect chunked clearExpiredCookies clientBuilder clientConnectionManager component configureExchange
  configureProperties connect connectTimeout connectionClose connectionRequestTimeout connectionsPerRoute
  contentTypeCharsetEnabled copyHeaders createConsumer createExchange customHostHeader deleteWithBody disableStreamCache
  disconnect eagerCheckContentAvailable endpointUri endpointUriIfNotSpecified equals exceptionHandler exchangePattern
  followRedirects getWithBody hash headerFilterStrategy ignoreResponseBody lazyStartProducer lineNumber location
  logException logHttpActivity matchOnUriPrefix maxTotalConnections muteException nonProxyHosts okStatusCodeRange
  optionsEnabled preserveHostHeader properties responseBufferSize responseTimeout skipControlHeaders skipRequestHeaders
  skipResponseHeaders soTimeout socketTimeout throwExceptionOnFailure traceEnabled transferException useSystemProperties
  userAgent wait`

const NAMES = new Set(OTHERS.toLowerCase().split(/\s+/))

/** Camel ignores case and dashes, and its reflection also finds an option by its setter's name. */
export function isHttpOption(name: string): boolean {
  const plain = name.toLowerCase().replaceAll('-', '')
  return [plain, plain.replace(/^set/, '')].some((each) => FAMILIES.test(each) || NAMES.has(each))
}
