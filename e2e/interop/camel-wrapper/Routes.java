package org.apache.camel.kafkaconnector;

import java.net.URISyntaxException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.DefaultErrorHandlerBuilder;
import org.apache.camel.builder.NoErrorHandlerBuilder;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.main.SimpleMain;
import org.apache.camel.model.ProcessorDefinition;
import org.apache.camel.spi.EndpointUriFactory;
import org.apache.kafka.common.config.AbstractConfig;

/**
 * A task's Camel. The routes have the shape and the names that Camel Kafka Connector 4.18 gives its own, since
 * configs can refer to the names and several of its faults come from the shape.
 */
final class Routes extends RouteBuilder {
  /** How a connector tells its tasks which Kamelet to run. */
  static final String KAMELET_KEY = "wrapper.kamelet";

  static final String GENERIC_SOURCE = "ckcSource";
  static final String GENERIC_SINK = "ckcSink";
  private static final String ERROR_HANDLER = "ckcErrorHandler";
  private static final List<String> UNSUPPORTED =
      List.of("camel.idempotency.", "camel.beans.aggregate", "camel.source.unmarshal", "camel.sink.unmarshal");

  private final String from;
  private final String to;
  private final boolean marshals;

  private Routes(String from, String to, boolean marshals) {
    this.from = from;
    this.to = to;
    this.marshals = marshals;
  }

  /** A Camel, not yet started, that moves exchanges between the task's Kamelet and its `local` endpoint. */
  static SimpleMain camelFor(String direction, Map<String, String> config, String local) throws URISyntaxException {
    for (String key : config.keySet()) {
      if (UNSUPPORTED.stream().anyMatch(key::startsWith)) throw new UnsupportedOperationException("The test wrapper lacks " + key);
    }
    boolean source = direction.equals("source");
    AbstractConfig parsed = new AbstractConfig(Definitions.of(direction), config, false);
    CamelContext context = new DefaultCamelContext();
    context.getRegistry().bind(ERROR_HANDLER, errorHandler(parsed));

    Properties properties = new Properties();
    properties.putAll(config);
    String uri = genericUri(context, "camel." + direction + ".", config);
    if (uri != null) properties.put("camel.kamelet." + (source ? GENERIC_SOURCE + ".fromUrl" : GENERIC_SINK + ".toUrl"), uri);
    String format = config.getOrDefault("camel." + direction + ".marshal", "");
    if (!format.isEmpty()) properties.put("camel.kamelet.ckcMarshal.marshal", format);
    String unwanted = parsed.getString("camel.remove.headers.pattern");
    if (!unwanted.isEmpty()) properties.put("camel.kamelet.ckcRemoveHeader.headersExcludePattern", unwanted);

    String kamelet = "kamelet:" + config.get(KAMELET_KEY);
    SimpleMain main = new SimpleMain(context);
    main.setInitialProperties(properties);
    main.configure().setAutoConfigurationLogSummary(false);
    main.configure().addRoutesBuilder(new Routes(source ? kamelet : local, source ? local : kamelet, !format.isEmpty()));
    return main;
  }

  private static Object errorHandler(AbstractConfig config) {
    return switch (config.getString("camel.error.handler")) {
      case "no" -> new NoErrorHandlerBuilder();
      case "default" -> new DefaultErrorHandlerBuilder()
          .maximumRedeliveries(config.getInt("camel.error.handler.max.redeliveries"))
          .redeliveryDelay(config.getLong("camel.error.handler.redelivery.delay"));
      default -> new DefaultErrorHandlerBuilder();
    };
  }

  /** A whole URL wins. Otherwise the component's own factory joins the parts, and encodes none of them. */
  private static String genericUri(CamelContext context, String prefix, Map<String, String> config) throws URISyntaxException {
    String scheme = config.get(prefix + "component");
    if (config.containsKey(prefix + "url") || scheme == null) return config.get(prefix + "url");
    Map<String, Object> parts = new HashMap<>();
    for (String start : List.of(prefix + "path.", prefix + "endpoint.")) {
      config.forEach((key, value) -> {
        if (key.startsWith(start)) parts.put(key.substring(start.length()), value);
      });
    }
    EndpointUriFactory factory = context.getCamelContextExtension().getEndpointUriFactory(scheme);
    if (factory == null) throw new IllegalStateException("uri factory for schema `" + scheme + "` not found");
    return factory.buildUri(scheme, parts, false);
  }

  @Override
  public void configure() {
    // Only the generic classes' templates name the error handler. No Kamelet does, and neither does the main route.
    routeTemplate(GENERIC_SOURCE).templateParameter("fromUrl")
        .from("{{fromUrl}}").errorHandler(ERROR_HANDLER).to("kamelet:sink");
    routeTemplate(GENERIC_SINK).templateParameter("toUrl")
        .from("kamelet:source").errorHandler(ERROR_HANDLER).to("{{toUrl}}");
    routeTemplate("ckcMarshal").templateParameter("marshal", "none")
        .from("kamelet:source").marshal("{{marshal}}").to("kamelet:sink");
    routeTemplate("ckcRemoveHeader").templateParameter("headersExcludePattern", "(?!)")
        .from("kamelet:source").removeHeaders("{{headersExcludePattern}}").to("kamelet:sink");

    // A Kamelet step routes a copy of the exchange, which is why a source deletes before Kafka has the record.
    ProcessorDefinition<?> route = from(from);
    if (marshals) route = route.kamelet("ckcMarshal");
    route.kamelet("ckcRemoveHeader").toD(to);
  }
}
