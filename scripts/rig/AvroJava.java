import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.*;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.*;

/** Apache Avro's own answers. It reads a JSON list of jobs, and writes a list of results. */
public class AvroJava {
  public static void main(String[] args) throws IOException {
    ObjectMapper json = new ObjectMapper();
    List<Object> results = new ArrayList<>();
    for (JsonNode job : json.readTree(System.in)) results.add(args[0].equals("read") ? read(job) : time(job));
    json.writeValue(System.out, results);
  }

  /** Whether the checker passes a pair, and what the decoder makes of each record. */
  static Object read(JsonNode job) {
    Schema reader = parse(job.get("reader"));
    Schema writer = parse(job.get("writer"));
    List<Object> records = new ArrayList<>();
    for (JsonNode bytes : job.get("records")) {
      try {
        Decoder decoder = DecoderFactory.get().binaryDecoder(bytes.binaryValue(), null);
        Object value = new GenericDatumReader<>(writer, reader).read(null, decoder);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Encoder encoder = EncoderFactory.get().directBinaryEncoder(out, null);
        new GenericDatumWriter<>(reader).write(value, encoder);
        records.add(Map.of("bytes", out.toByteArray()));
      } catch (Exception | StackOverflowError error) {
        records.add(Map.of("error", String.valueOf(error.getMessage())));
      }
    }
    return Map.of("compatible", accepts(reader, writer), "records", records);
  }

  /** The quickest of many runs, each of which parses the versions and checks the cells. */
  static Object time(JsonNode job) {
    int repeats = job.get("repeats").asInt();
    long end = System.nanoTime() + job.get("budgetMs").asLong() * 1_000_000;
    long best = Long.MAX_VALUE;
    int passed = 0;
    for (int run = 0; run < 3 || System.nanoTime() < end; run++) {
      long start = System.nanoTime();
      for (int repeat = 0; repeat < repeats; repeat++) {
        List<Schema> versions = new ArrayList<>();
        for (JsonNode source : job.get("versions")) versions.add(parse(source));
        passed = 0;
        if (job.get("onePair").asBoolean()) passed = accepts(versions.get(1), versions.get(0)) ? 1 : 0;
        else for (Schema reader : versions) for (Schema writer : versions) if (accepts(reader, writer)) passed++;
      }
      best = Math.min(best, System.nanoTime() - start);
    }
    return Map.of("ms", best / 1e6 / repeats, "passed", passed);
  }

  /** As a registry reads a stored version. */
  static Schema parse(JsonNode source) {
    Schema.Parser parser = new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false);
    for (JsonNode reference : source.path("references")) parser.parse(reference.get("schema").asText());
    return parser.parse(source.get("schema").asText());
  }

  static boolean accepts(Schema reader, Schema writer) {
    try {
      return SchemaCompatibility.checkReaderWriterCompatibility(reader, writer).getType()
          == SchemaCompatibility.SchemaCompatibilityType.COMPATIBLE;
    } catch (RuntimeException error) {
      return false;
    }
  }
}
