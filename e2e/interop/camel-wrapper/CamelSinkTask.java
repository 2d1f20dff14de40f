package org.apache.camel.kafkaconnector;

import java.util.Collection;
import java.util.Map;
import org.apache.camel.Exchange;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.main.SimpleMain;
import org.apache.camel.support.DefaultExchange;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.header.Header;
import org.apache.kafka.connect.sink.ErrantRecordReporter;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.sink.SinkTask;

/** Sends records through Camel one at a time. A failure is never retriable: it is reported, or it fails the task. */
public class CamelSinkTask extends SinkTask {
  private static final String ENTRY = "direct:start";

  private AbstractConfig settings;
  private SimpleMain camel;
  private ProducerTemplate producer;

  @Override
  public void start(Map<String, String> config) {
    try {
      settings = new AbstractConfig(Definitions.of("sink"), config, false);
      camel = Routes.camelFor("sink", config, ENTRY);
      camel.start();
      producer = camel.getCamelContext().createProducerTemplate();
    } catch (Exception error) {
      throw new ConnectException("Failed to create and start Camel context", error);
    }
  }

  @Override
  public void put(Collection<SinkRecord> records) {
    ErrantRecordReporter reporter = context.errantRecordReporter();
    for (SinkRecord record : records) {
      Exchange exchange = new DefaultExchange(camel.getCamelContext());
      exchange.getMessage().setBody(record.value());
      exchange.getMessage().setHeader("camel.kafka.connector.record.key", record.key());
      if (settings.getBoolean("camel.map.headers")) copy(record, "CamelHeader.", exchange.getMessage().getHeaders());
      if (settings.getBoolean("camel.map.properties")) copy(record, "CamelProperty.", exchange.getProperties());
      producer.send(ENTRY, exchange);
      if (!exchange.isFailed()) continue;
      if (reporter == null) throw new ConnectException("Exchange delivery has failed!", exchange.getException());
      reporter.report(record, exchange.getException());
    }
  }

  private static void copy(SinkRecord record, String prefix, Map<String, Object> target) {
    for (Header header : record.headers()) {
      if (header.key().startsWith(prefix)) target.put(header.key().substring(prefix.length()), header.value());
    }
  }

  @Override
  public void stop() {
    if (producer != null) producer.stop();
    if (camel != null) camel.stop();
  }

  @Override
  public String version() {
    return Definitions.VERSION;
  }
}
