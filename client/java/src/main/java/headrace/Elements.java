package headrace;

import static com.google.common.base.Preconditions.checkArgument;

import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;

/** Moves numbers between Java's flat arrays or buffers and a tensor's little-endian bytes. */
final class Elements {
  private Elements() {}

  static ByteBuffer allocate(DataType type, Shape shape) {
    long count = shape.numElements();
    checkArgument(count < Integer.MAX_VALUE / type.byteSize(),
        "A tensor of type %s and shape %s is above the protocol's limit of 2 GiB", type, shape);
    return ByteBuffer.allocate((int) count * type.byteSize()).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Appends an array of the type's Java values. */
  static void putArray(ByteBuffer bytes, DataType type, Object array) {
    if (array instanceof boolean[] flags) {
      for (boolean flag : flags) {
        bytes.put((byte) (flag ? 1 : 0));
      }
    } else {
      putBuffer(bytes, type, wrap(array));
    }
  }

  /** Appends what remains of raw bytes or of the type's Java values, and leaves that unread. */
  static void putBuffer(ByteBuffer bytes, DataType type, Buffer values) {
    if (values instanceof ByteBuffer raw) {
      bytes.put(raw.duplicate());
      return;
    }
    Class<?> wanted = type.javaType();
    int end = bytes.position() + values.remaining() * (type.byteSize() / type.parts());
    if (wanted == float.class&& values instanceof FloatBuffer floats) {
      putFloats(bytes, type, floats.duplicate());
    } else if (wanted == double.class&& values instanceof DoubleBuffer doubles) {
      bytes.asDoubleBuffer().put(doubles.duplicate());
    } else if (wanted == short.class&& values instanceof ShortBuffer shorts) {
      bytes.asShortBuffer().put(shorts.duplicate());
    } else if (wanted == int.class&& values instanceof IntBuffer ints) {
      bytes.asIntBuffer().put(ints.duplicate());
    } else if (wanted == long.class&& values instanceof LongBuffer longs) {
      bytes.asLongBuffer().put(longs.duplicate());
    } else {
      throw new IllegalArgumentException(
          "A tensor of type " + type + " needs a buffer of " + wanted);
    }
    bytes.position(end);
  }

  /** Fills an array of the type's Java values from the next bytes. */
  static void getArray(ByteBuffer bytes, DataType type, Object array) {
    int start = bytes.position();
    if (array instanceof float[] floats) {
      getFloats(bytes, type, floats);
    } else if (array instanceof double[] doubles) {
      bytes.asDoubleBuffer().get(doubles);
    } else if (array instanceof short[] shorts) {
      bytes.asShortBuffer().get(shorts);
    } else if (array instanceof int[] ints) {
      bytes.asIntBuffer().get(ints);
    } else if (array instanceof long[] longs) {
      bytes.asLongBuffer().get(longs);
    } else if (array instanceof boolean[] flags) {
      for (int i = 0; i < flags.length; i++) {
        flags[i] = bytes.get() != 0;
      }
    } else {
      bytes.get((byte[]) array);
    }
    bytes.position(start + Array.getLength(array) * (type.byteSize() / type.parts()));
  }

  private static Buffer wrap(Object array) {
    if (array instanceof float[] floats) {
      return FloatBuffer.wrap(floats);
    } else if (array instanceof double[] doubles) {
      return DoubleBuffer.wrap(doubles);
    } else if (array instanceof short[] shorts) {
      return ShortBuffer.wrap(shorts);
    } else if (array instanceof int[] ints) {
      return IntBuffer.wrap(ints);
    } else if (array instanceof long[] longs) {
      return LongBuffer.wrap(longs);
    }
    return ByteBuffer.wrap((byte[]) array);
  }

  private static void putFloats(ByteBuffer bytes, DataType type, FloatBuffer floats) {
    if (type.byteSize() > Short.BYTES) {
      bytes.asFloatBuffer().put(floats);
      return;
    }
    while (floats.hasRemaining()) {
      bytes.putShort(Float16.encode(type, floats.get()));
    }
  }

  private static void getFloats(ByteBuffer bytes, DataType type, float[] floats) {
    if (type.byteSize() > Short.BYTES) {
      bytes.asFloatBuffer().get(floats);
      return;
    }
    for (int i = 0; i < floats.length; i++) {
      floats[i] = Float16.decode(type, bytes.getShort());
    }
  }
}
