package org.apache.camel.kafkaconnector.transforms;

import java.util.Map;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.transforms.Transformation;

/** Only the use that cards make of Camel's transform: a record's whole key becomes one header. */
public final class FieldsToHeadersTransform {
  public static class Key<R extends ConnectRecord<R>> implements Transformation<R> {
    private String header;

    @Override
    public void configure(Map<String, ?> config) {
      if (config.containsKey("fields")) throw new UnsupportedOperationException("The test wrapper lacks fields");
      header = config.get("headers").toString();
    }

    @Override
    public R apply(R record) {
      record.headers().add(header, record.key(), record.keySchema());
      return record;
    }

    @Override
    public ConfigDef config() {
      return new ConfigDef().define("headers", ConfigDef.Type.LIST, ConfigDef.Importance.MEDIUM, "");
    }

    @Override
    public void close() {}
  }
}
