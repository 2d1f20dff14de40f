import java.lang.reflect.Field;
import java.nio.file.*;
import java.util.*;
import com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.camel.*;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.spi.EndpointUriFactory;

/**
 * Tells what Camel 3 or 4 makes of a value: it builds the endpoints for each case of a JSON file, without starting
 * them, and writes what one of their fields holds to a second file. Null stands for a failure.
 */
public class CamelProbe {
  @SuppressWarnings("unchecked")
  public static void main(String[] args) throws Exception {
    ObjectMapper json = new ObjectMapper();
    List<Object> results = new ArrayList<>();
    for (Map<String, Object> each : (List<Map<String, Object>>) json.readValue(Files.readAllBytes(Path.of(args[0])), List.class)) {
      try (CamelContext camel = new DefaultCamelContext()) {
        build(camel, (String) each.get("from"), (Map<String, Object>) each.get("properties"));
        results.add(read(camel, ((String) each.get("read")).split("\\.")));
      } catch (Exception error) {
        if (results.isEmpty()) error.printStackTrace();
        results.add(null);
      }
    }
    Files.write(Path.of(args[1]), json.writeValueAsBytes(results));
  }

  /** `from` is a Kamelet, or "scheme:class" with the URI factory that a generic connector class would use. */
  static void build(CamelContext camel, String from, Map<String, Object> values) throws Exception {
    if (from.contains(":")) {
      EndpointUriFactory factory = (EndpointUriFactory) Class.forName(from.split(":")[1]).getConstructor().newInstance();
      factory.setCamelContext(camel);
      camel.getEndpoint(factory.buildUri(from.split(":")[0], values, false));
      return;
    }
    Properties properties = new Properties();
    values.forEach((name, value) -> properties.put("camel.kamelet." + from + "." + name, value));
    camel.getPropertiesComponent().setInitialProperties(properties);
    camel.addRoutes(new RouteBuilder() {
      public void configure() {
        if (from.endsWith("-sink")) from("direct:start").to("kamelet:" + from);
        else from("kamelet:" + from).to("direct:end");
      }
    });
    camel.init();
  }

  /** The path starts with an endpoint's class, and goes on with the names of fields. */
  static Object read(CamelContext camel, String[] path) throws Exception {
    Object value = camel.getEndpoints().stream().filter(each -> each.getClass().getSimpleName().equals(path[0])).findFirst().get();
    for (int i = 1; i < path.length; i++) {
      Field field = null;
      for (Class<?> type = value.getClass(); field == null; type = type.getSuperclass())
        for (Field declared : type.getDeclaredFields()) if (declared.getName().equals(path[i])) field = declared;
      field.setAccessible(true);
      value = field.get(value);
    }
    return value instanceof char[] ? new String((char[]) value) : value;
  }
}
