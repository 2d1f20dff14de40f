package org.apache.camel.kafkaconnector;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.connector.Task;
import org.apache.kafka.connect.source.SourceConnector;

/** The generic source. A subclass names a Kamelet and its keys. */
public class CamelSourceConnector extends SourceConnector {
  private final String kamelet;
  private final ConfigDef keys;
  private Map<String, String> taskConfig;

  public CamelSourceConnector() {
    this(Routes.GENERIC_SOURCE);
  }

  protected CamelSourceConnector(String kamelet, String[]... kameletKeys) {
    this.kamelet = kamelet;
    keys = Definitions.of("source", kameletKeys);
  }

  @Override
  public void start(Map<String, String> config) {
    taskConfig = new HashMap<>(config);
    taskConfig.put(Routes.KAMELET_KEY, kamelet);
  }

  @Override
  public List<Map<String, String>> taskConfigs(int count) {
    return Collections.nCopies(count, taskConfig);
  }

  @Override
  public Class<? extends Task> taskClass() {
    return CamelSourceTask.class;
  }

  @Override
  public ConfigDef config() {
    return keys;
  }

  @Override
  public String version() {
    return Definitions.VERSION;
  }

  @Override
  public void stop() {}
}
