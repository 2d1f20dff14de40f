package org.apache.camel.kafkaconnector;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.camel.Exchange;
import org.apache.camel.PollingConsumer;
import org.apache.camel.StreamCache;
import org.apache.camel.main.SimpleMain;
import org.apache.camel.support.UnitOfWorkHelper;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Values;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.source.SourceTask;

/**
 * Camel fills a queue in memory on its own threads, paused or not, and `poll` drains it. An exchange is completed when
 * Kafka has its record. Stored offsets are never read.
 */
public class CamelSourceTask extends SourceTask {
  private final AtomicInteger uncommitted = new AtomicInteger();
  private AbstractConfig settings;
  private SimpleMain camel;
  private PollingConsumer queue;

  /** Connect hands `commitRecord` the record as it was before any transform. */
  private static final class ExchangeRecord extends SourceRecord {
    final Exchange exchange;

    ExchangeRecord(Exchange exchange, String topic, Object key, Object body) {
      super(Map.of("filename", exchange.getFromEndpoint().toString()), Map.of("position", exchange.getExchangeId()),
          topic, null, schemaOf(key), key, schemaOf(body), body, System.currentTimeMillis());
      this.exchange = exchange;
    }
  }

  /** Anything that Connect has no type for, such as a stream, is declared to be bytes and passed on as it is. */
  static Schema schemaOf(Object value) {
    return value == null ? null : Objects.requireNonNullElse(Values.inferSchema(value), Schema.OPTIONAL_BYTES_SCHEMA);
  }

  @Override
  public void start(Map<String, String> config) {
    try {
      settings = new AbstractConfig(Definitions.of("source"), config, false);
      List<String> options = new ArrayList<>();
      for (String name : List.of("pollingConsumerQueueSize", "pollingConsumerBlockTimeout", "pollingConsumerBlockWhenFull")) {
        options.add(name + "=" + settings.values().get("camel.source." + name));
      }
      String exit = "seda:end?" + String.join("&", options);
      camel = Routes.camelFor("source", config, exit);
      queue = camel.getCamelContext().getEndpoint(exit).createPollingConsumer();
      queue.start();
      camel.start();
    } catch (Exception error) {
      throw new ConnectException("Failed to create and start Camel context", error);
    }
  }

  @Override
  public List<SourceRecord> poll() {
    // The names are not trimmed, so "a, b" names the illegal topic " b".
    String[] topics = settings.getString("topics").split(",");
    int room = settings.getInt("camel.source.maxNotCommittedRecords") - topics.length;
    long deadline = System.currentTimeMillis() + settings.getLong("camel.source.maxPollDuration");
    List<SourceRecord> records = new ArrayList<>();
    for (long left = settings.getLong("camel.source.maxBatchPollSize"); left > 0 && uncommitted.get() <= room; left--) {
      long wait = deadline - System.currentTimeMillis();
      Exchange exchange = wait > 0 ? queue.receive(wait) : null;
      if (exchange == null) break;
      for (String topic : topics) records.add(recordOf(exchange, topic));
      uncommitted.addAndGet(topics.length);
    }
    return records.isEmpty() ? null : records;
  }

  private SourceRecord recordOf(Exchange exchange, String topic) {
    String keyHeader = settings.getString("camel.source.camelMessageHeaderKey");
    Object body = exchange.getMessage().getBody();
    if (body instanceof StreamCache cache) cache.reset();
    SourceRecord record = new ExchangeRecord(exchange, topic, keyHeader == null ? null : exchange.getMessage().getHeader(keyHeader), body);
    if (settings.getBoolean("camel.map.headers")) copy(exchange.getMessage().getHeaders(), "CamelHeader.", record);
    if (settings.getBoolean("camel.map.properties")) copy(exchange.getProperties(), "CamelProperty.", record);
    return record;
  }

  private static void copy(Map<String, Object> entries, String prefix, SourceRecord record) {
    entries.forEach((name, value) -> {
      if (value instanceof java.util.Date date) record.headers().addTimestamp(prefix + name, date);
      else if (value instanceof java.math.BigDecimal decimal) record.headers().addDecimal(prefix + name, decimal);
      else if (value instanceof String || value instanceof Boolean || value instanceof Number) {
        Schema schema = Values.inferSchema(value);
        if (schema != null) record.headers().add(prefix + name, value, schema);
      }
    });
  }

  @Override
  public void commitRecord(SourceRecord record, RecordMetadata metadata) {
    Exchange exchange = ((ExchangeRecord) record).exchange;
    try {
      UnitOfWorkHelper.doneSynchronizations(exchange, exchange.getExchangeExtension().handoverCompletions());
    } finally {
      uncommitted.decrementAndGet();
    }
  }

  @Override
  public void stop() {
    if (queue != null) queue.stop();
    if (camel != null) camel.stop();
  }

  @Override
  public String version() {
    return Definitions.VERSION;
  }
}
