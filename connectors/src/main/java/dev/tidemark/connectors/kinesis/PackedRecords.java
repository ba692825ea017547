package dev.tidemark.connectors.kinesis;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnknownFieldSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.beam.sdk.values.KV;
import software.amazon.awssdk.utils.Md5Utils;

/**
 * Opens the records in which AWS's producer library, and Beam's KinesisIO, pack many messages: four
 * magic bytes, a protocol buffer, and its MD5 digest.
 */
final class PackedRecords {
  private static final byte[] MAGIC = {(byte) 0xF3, (byte) 0x89, (byte) 0x9A, (byte) 0xC2};
  private static final int DIGEST_BYTES = 16;

  // Field numbers: of the whole, then of each message in it.
  private static final int KEYS = 1;
  private static final int MESSAGES = 3;
  private static final int KEY_INDEX = 1;
  private static final int DATA = 3;

  private PackedRecords() {}

  /** The keys and values in a record. One that is not packed, or is damaged, is its own message. */
  static List<KV<byte[], byte[]>> unpack(String key, byte[] data) {
    int end = data.length - DIGEST_BYTES;
    if (end > MAGIC.length && Arrays.equals(data, 0, MAGIC.length, MAGIC, 0, MAGIC.length)) {
      byte[] body = Arrays.copyOfRange(data, MAGIC.length, end);
      if (Arrays.equals(Md5Utils.computeMD5Hash(body), 0, DIGEST_BYTES, data, end, data.length)) {
        try {
          return messages(UnknownFieldSet.parseFrom(body));
        } catch (InvalidProtocolBufferException | IndexOutOfBoundsException damaged) {
          return whole(key, data);
        }
      }
    }
    return whole(key, data);
  }

  private static List<KV<byte[], byte[]>> whole(String key, byte[] data) {
    return List.of(KV.of(key.getBytes(UTF_8), data));
  }

  private static List<KV<byte[], byte[]>> messages(UnknownFieldSet packed)
      throws InvalidProtocolBufferException {
    List<ByteString> keys = packed.getField(KEYS).getLengthDelimitedList();
    List<KV<byte[], byte[]>> messages = new ArrayList<>();
    for (ByteString bytes : packed.getField(MESSAGES).getLengthDelimitedList()) {
      UnknownFieldSet message = UnknownFieldSet.parseFrom(bytes);
      int keyIndex = message.getField(KEY_INDEX).getVarintList().get(0).intValue();
      ByteString value = message.getField(DATA).getLengthDelimitedList().get(0);
      messages.add(KV.of(keys.get(keyIndex).toByteArray(), value.toByteArray()));
    }
    return messages;
  }
}
