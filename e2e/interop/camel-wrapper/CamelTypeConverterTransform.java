package org.apache.camel.kafkaconnector.transforms;

import java.util.Map;
import org.apache.camel.TypeConverter;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.connector.ConnectRecord;
import org.apache.kafka.connect.data.Values;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.transforms.Transformation;

/** Converts a value with the type converters of a Camel of its own. A value that becomes null fails the record. */
public final class CamelTypeConverterTransform {
  public static class Value<R extends ConnectRecord<R>> implements Transformation<R> {
    private final TypeConverter converter = new DefaultCamelContext().getTypeConverter();
    private Class<?> target;

    @Override
    public void configure(Map<String, ?> config) {
      target = (Class<?>) config().parse(config).get("target.type");
    }

    @Override
    public R apply(R record) {
      Object value = converter.tryConvertTo(target, record.value());
      if (value == null) throw new DataException("Camel cannot convert the value to " + target.getSimpleName());
      return record.newRecord(record.topic(), record.kafkaPartition(), record.keySchema(), record.key(),
          Values.inferSchema(value), value, record.timestamp());
    }

    @Override
    public ConfigDef config() {
      return new ConfigDef().define("target.type", ConfigDef.Type.CLASS, ConfigDef.Importance.HIGH, "");
    }

    @Override
    public void close() {}
  }
}
