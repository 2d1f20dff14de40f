import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;

import com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.kafka.connect.mirror.DefaultGroupFilter;
import org.apache.kafka.connect.mirror.DefaultTopicFilter;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.transforms.RegexRouter;

/** Reads cases as lines of JSON, and prints what Java and Kafka make of each. An exception is answered with null. */
public class Oracle {
    public record Case(String pattern, String replacement, String list, String exclude, List<String> names) {}

    public record Answer(Object matches, Object routed, Object topics, Object groups) {}

    interface Question {
        Object ask(String name);
    }

    static Object orNull(Callable<Object> call) {
        try {
            return call.call();
        } catch (Exception refused) {
            return null;
        }
    }

    static Object each(Case given, Callable<Question> prepare) {
        return orNull(() -> {
            Question question = prepare.call();
            List<Object> answers = new ArrayList<>();
            for (String name : given.names()) answers.add(orNull(() -> question.ask(name)));
            return answers;
        });
    }

    static Answer answer(Case given) {
        return new Answer(
            each(given, () -> {
                Pattern pattern = Pattern.compile(given.pattern());
                return name -> pattern.matcher(name).matches();
            }),
            each(given, () -> {
                RegexRouter<SourceRecord> router = new RegexRouter<>();
                router.configure(Map.of("regex", given.pattern(), "replacement", given.replacement()));
                return name -> router.apply(new SourceRecord(null, null, name, null, null)).topic();
            }),
            each(given, () -> {
                DefaultTopicFilter filter = new DefaultTopicFilter();
                filter.configure(Map.of("topics", given.list(), "topics.exclude", given.exclude()));
                return filter::shouldReplicateTopic;
            }),
            each(given, () -> {
                DefaultGroupFilter filter = new DefaultGroupFilter();
                filter.configure(Map.of("groups", given.list(), "groups.exclude", given.exclude()));
                return filter::shouldReplicateGroup;
            }));
    }

    public static void main(String[] arguments) throws Exception {
        ObjectMapper json = new ObjectMapper();
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line; (line = input.readLine()) != null; ) {
            System.out.write(json.writeValueAsBytes(answer(json.readValue(line, Case.class))));
            System.out.println();
        }
    }
}
