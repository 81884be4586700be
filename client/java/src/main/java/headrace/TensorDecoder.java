package headrace;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import com.google.common.primitives.Bytes;
import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.UnsafeByteOperations;
import headrace.pb.Tensor.TensorProto;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Reads the elements of a TensorProto, in whichever of its encodings they are. */
final class TensorDecoder {
  private TensorDecoder() {}

  /** The little-endian bytes of a type of fixed size. */
  static ByteString numbers(TensorProto proto, DataType type, Shape shape) {
    ByteString content = proto.getTensorContent();
    if (!content.isEmpty()) {
      checkArgument(content.size() == (double) shape.numElements() * type.byteSize(),
          "%s bytes are not a tensor of type %s and shape %s", content.size(), type, shape);
      return content;
    }
    ByteBuffer bytes = Elements.allocate(type, shape);
    List<? extends Number> listed = listed(proto, type);
    for (int i = 0; i < listed.size() && bytes.hasRemaining(); i++) {
      put(bytes, type.byteSize() / type.parts(), listed.get(i));
    }
    // A short list repeats its last element.
    byte[] array = bytes.array();
    if (bytes.position() >= type.byteSize()) {
      for (int i = bytes.position(); i < array.length; i++) {
        array[i] = array[i - type.byteSize()];
      }
    }
    return UnsafeByteOperations.unsafeWrap(array);
  }

  static List<ByteString> strings(TensorProto proto, Shape shape) {
    int count = Math.toIntExact(shape.numElements());
    if (!proto.getTensorContent().isEmpty()) {
      return packedStrings(proto.getTensorContent(), count);
    }
    List<ByteString> strings = new ArrayList<>(proto.getStringValList());
    ByteString last = strings.isEmpty() ? ByteString.EMPTY : strings.get(strings.size() - 1);
    strings.addAll(Collections.nCopies(Math.max(0, count - strings.size()), last));
    return strings.subList(0, count);
  }

  private static List<ByteString> packedStrings(ByteString content, int count) {
    try {
      CodedInputStream in = content.newCodedInput();
      List<Integer> lengths = new ArrayList<>();
      while (lengths.size() < count) {
        lengths.add(in.readRawVarint32());
      }
      List<ByteString> strings = new ArrayList<>(count);
      int offset = in.getTotalBytesRead();
      for (int length : lengths) {
        strings.add(content.substring(offset, offset + length));
        offset += length;
      }
      return strings;
    } catch (IOException | IndexOutOfBoundsException e) {
      throw new IllegalArgumentException("The tensor's bytes are not " + count + " strings", e);
    }
  }

  private static List<? extends Number> listed(TensorProto proto, DataType type) {
    if (!proto.getFloat8Val().isEmpty()) {
      return Bytes.asList(proto.getFloat8Val().toByteArray());
    }
    return switch (type) {
      case FLOAT -> proto.getFloatValList();
      case DOUBLE -> proto.getDoubleValList();
      case COMPLEX64 -> proto.getScomplexValList();
      case COMPLEX128 -> proto.getDcomplexValList();
      case HALF, BFLOAT16 -> proto.getHalfValList();
      case INT64 -> proto.getInt64ValList();
      case UINT32 -> proto.getUint32ValList();
      case UINT64 -> proto.getUint64ValList();
      case BOOL -> Lists.transform(proto.getBoolValList(), flag -> flag ? 1 : 0);
      default -> proto.getIntValList();
    };
  }

  private static void put(ByteBuffer bytes, int size, Number value) {
    if (value instanceof Float) {
      bytes.putFloat(value.floatValue());
    } else if (value instanceof Double) {
      bytes.putDouble(value.doubleValue());
    } else {
      for (int i = 0; i < size; i++) {
        bytes.put((byte) (value.longValue() >> Byte.SIZE * i));
      }
    }
  }
}
