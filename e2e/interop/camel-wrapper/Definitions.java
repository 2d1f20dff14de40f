package org.apache.camel.kafkaconnector;

import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.Importance;
import org.apache.kafka.common.config.ConfigDef.Type;

/** The keys that the wrapper reads, with the types and defaults that Camel Kafka Connector gives them. */
final class Definitions {
  static final String VERSION = "4.18.0";

  /** Each row is a key, its type, and its default or null. */
  static ConfigDef of(String direction, String[]... kameletKeys) {
    ConfigDef keys = new ConfigDef();
    for (String name : new String[] {"url", "component", "marshal"}) add(keys, "camel." + direction + "." + name, "STRING", null);
    add(keys, "camel.error.handler", "STRING", "default");
    add(keys, "camel.error.handler.max.redeliveries", "INT", "0");
    add(keys, "camel.error.handler.redelivery.delay", "LONG", "1000");
    add(keys, "camel.remove.headers.pattern", "STRING", "");
    add(keys, "camel.map.headers", "BOOLEAN", "true");
    add(keys, "camel.map.properties", "BOOLEAN", "true");
    if (direction.equals("source")) {
      add(keys, "topics", "STRING", "test");
      add(keys, "camel.source.camelMessageHeaderKey", "STRING", null);
      add(keys, "camel.source.maxBatchPollSize", "LONG", "1000");
      add(keys, "camel.source.maxPollDuration", "LONG", "1000");
      add(keys, "camel.source.maxNotCommittedRecords", "INT", "1024");
      add(keys, "camel.source.pollingConsumerQueueSize", "LONG", "1000");
      add(keys, "camel.source.pollingConsumerBlockTimeout", "LONG", "0");
      add(keys, "camel.source.pollingConsumerBlockWhenFull", "BOOLEAN", "true");
    }
    for (String[] row : kameletKeys) add(keys, row[0], row[1], row[2]);
    return keys;
  }

  private static void add(ConfigDef keys, String name, String type, String preset) {
    keys.define(name, Type.valueOf(type), preset, Importance.MEDIUM, "");
  }
}
