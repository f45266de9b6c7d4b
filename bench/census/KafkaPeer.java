import java.io.*;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.*;
import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.clients.producer.*;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.*;

/** Kafka's own clients in one warm JVM. Takes a command a line, and answers each with a line. */
public class KafkaPeer {
  static String brokers;

  public static void main(String[] args) throws Exception {
    brokers = args[0];
    var input = new BufferedReader(new InputStreamReader(System.in));
    for (String line; (line = input.readLine()) != null; ) {
      String[] words = line.split(" ");
      System.out.println(
          words[0].equals("produce")
              ? produce(words[1], words[2], Integer.parseInt(words[3]), Integer.parseInt(words[4]))
              : consume(words[1]));
    }
  }

  /** Writes three schema ids, one after another, with bodies that compress about as well as events do. */
  static String produce(String topic, String codec, int count, int size) {
    var random = new Random(1);
    var words = new String[200];
    for (int i = 0; i < words.length; i++) words[i] = Long.toString(random.nextLong() >>> random.nextInt(40), 36) + " ";
    var bodies = new byte[5000][];
    for (int i = 0; i < bodies.length; i++) {
      var text = new StringBuilder("\0\0\0\0\0");
      while (text.length() < size) text.append(words[random.nextInt(words.length)]);
      bodies[i] = Arrays.copyOf(text.toString().getBytes(), size);
    }
    Map<String, Object> settings = Map.of(
        "bootstrap.servers", brokers,
        "compression.type", codec,
        "batch.size", size < 1000 ? 16384 : 131072,
        "linger.ms", 50);
    try (var producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer())) {
      int partitions = producer.partitionsFor(topic).size();
      for (int i = 0; i < count; i++) {
        byte[] body = bodies[random.nextInt(bodies.length)];
        body[4] = (byte) (1 + 3L * i / count);
        producer.send(new ProducerRecord<>(topic, i % partitions, null, body));
      }
    }
    return "{}";
  }

  static String consume(String topic) {
    Map<String, Object> settings = Map.of(
        "bootstrap.servers", brokers,
        "max.poll.records", 10000,
        "receive.buffer.bytes", -1,
        "fetch.max.wait.ms", 10,
        "check.crcs", false);
    try (var consumer = new KafkaConsumer<>(settings, new ByteBufferDeserializer(), new ByteBufferDeserializer())) {
      var partitions = consumer.partitionsFor(topic).stream().map(p -> new TopicPartition(topic, p.partition())).toList();
      long left = consumer.endOffsets(partitions).values().stream().mapToLong(end -> end).sum();
      long start = System.nanoTime();
      consumer.assign(partitions);
      consumer.seekToBeginning(partitions);
      var tally = new long[3];
      while (left > 0) {
        for (var record : consumer.poll(Duration.ofSeconds(1))) {
          ByteBuffer value = record.value();
          tally[value.getInt(value.position() + 1) - 1]++;
          left--;
        }
      }
      return "{\"seconds\":" + (System.nanoTime() - start) / 1e9 + ",\"tally\":" + Arrays.toString(tally) + "}";
    }
  }
}
