package headrace;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import headrace.pb.Tensor.TensorProto;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Map;
import java.util.function.Consumer;

/**
 * An immutable array of any rank on the Java heap. Closing one is optional: it only lets go of the
 * elements early, after which they cannot be used.
 *
 * <p>{@link DataType} says which Java type holds each kind of element. Reading as another type is
 * an
 * {@link IllegalArgumentException}. Java arrays of complex numbers have a last axis of 2.
 */
public final class Tensor implements AutoCloseable {
  private static final Map<Class<?>, DataType> NATURAL_TYPES =
      Map.of(float.class, DataType.FLOAT, double.class, DataType.DOUBLE, byte.class, DataType.INT8,
          short.class, DataType.INT16, int.class, DataType.INT32, long.class, DataType.INT64,
          boolean.class, DataType.BOOL, String.class, DataType.STRING);

  private final DataType dataType;
  private final Shape shape;
  // Every element is written out, in string_val or else in tensor_content. Null once closed.
  private volatile TensorProto proto;

  private Tensor(DataType dataType, Shape shape, TensorProto.Builder elements) {
    this.dataType = dataType;
    this.shape = shape;
    proto = elements.setDtypeValue(dataType.number()).setTensorShape(shape.toProto()).build();
  }

  /** Copies a number, a boolean, a string, or a rectangular array of primitives or strings. */
  public static Tensor of(Object value) {
    NestedArray array = new NestedArray(value, false);
    DataType type = NATURAL_TYPES.get(array.elementType());
    checkArgument(type != null, "A tensor holds primitives or strings, not %s",
        array.elementType().getTypeName());
    return fromArray(array, type);
  }

  /** The same for a chosen type. For STRING, each {@code byte[]} may be one element. */
  public static Tensor of(Object value, DataType type) {
    return fromArray(new NestedArray(value, type == DataType.STRING), type);
  }

  /**
   * Copies what remains of a buffer, in row-major order, and leaves its position alone. It holds
   * the type's Java values or, if it is a {@link ByteBuffer}, the elements' little-endian bytes.
   */
  public static Tensor of(DataType type, Shape shape, Buffer values) {
    checkFixedSize(type);
    checkArgument(shape.numElements() >= 0, "A tensor's shape must be known, but is %s", shape);
    ByteBuffer bytes = Elements.allocate(type, shape);
    long wanted =
        shape.numElements() * (values instanceof ByteBuffer ? type.byteSize() : type.parts());
    checkArgument(values.remaining() == wanted,
        "A tensor of type %s and shape %s needs %s values from the buffer, which has %s", type,
        shape, wanted, values.remaining());
    Elements.putBuffer(bytes, type, values);
    return fromBytes(type, shape, UnsafeByteOperations.unsafeWrap(bytes.array()));
  }

  public DataType dataType() {
    return dataType;
  }

  /** Always fully known. */
  public Shape shape() {
    return shape;
  }

  // These read a tensor of one element.

  public float floatValue() {
    return single(toFlatArray(float[].class))[0];
  }

  public double doubleValue() {
    return single(toFlatArray(double[].class))[0];
  }

  public int intValue() {
    return single(toFlatArray(int[].class))[0];
  }

  public long longValue() {
    return single(toFlatArray(long[].class))[0];
  }

  public boolean booleanValue() {
    return single(toFlatArray(boolean[].class))[0];
  }

  /** Decoded as UTF-8. */
  public String stringValue() {
    return single(toFlatArray(String[].class))[0];
  }

  public byte[] bytesValue() {
    return single(toFlatArray(byte[][].class))[0];
  }

  /**
   * Copies the elements into a new array of the tensor's rank, such as {@code float[][].class}. A
   * string is a {@code String} or a {@code byte[]}.
   */
  public <A> A toArray(Class<A> arrayType) {
    Shape sizes = dataType.parts() == 1 ? shape : shape.insert(-1, dataType.parts());
    return copyTo(arrayType, sizes);
  }

  /** Copies the elements in row-major order into a new array such as {@code float[].class}. */
  public <A> A toFlatArray(Class<A> arrayType) {
    return copyTo(arrayType, Shape.make(shape.numElements() * dataType.parts()));
  }

  /** A read-only, little-endian view of the elements, which copies nothing. Not for strings. */
  public ByteBuffer asByteBuffer() {
    checkFixedSize(dataType);
    ByteBuffer bytes = toProto().getTensorContent().asReadOnlyByteBuffer();
    return bytes.slice().order(ByteOrder.LITTLE_ENDIAN);
  }

  @Override
  public void close() {
    proto = null;
  }

  /** Tensors are equal if their types, shapes and bits are. */
  @Override
  public boolean equals(Object other) {
    return other instanceof Tensor tensor && toProto().equals(tensor.toProto());
  }

  @Override
  public int hashCode() {
    return toProto().hashCode();
  }

  @Override
  public String toString() {
    return "Tensor(" + dataType + ", " + shape + ")";
  }

  static Tensor fromProto(TensorProto proto) {
    DataType type = DataType.fromNumber(proto.getDtypeValue());
    Shape shape = Shape.fromProto(proto.getTensorShape());
    checkArgument(shape.numElements() >= 0, "A tensor has the partly unknown shape %s", shape);
    if (type.byteSize() > 0) {
      return fromBytes(type, shape, TensorDecoder.numbers(proto, type, shape));
    }
    if (type == DataType.STRING) {
      return new Tensor(type, shape,
          TensorProto.newBuilder().addAllStringVal(TensorDecoder.strings(proto, shape)));
    }
    // Handles and variants are opaque, but can be fed back.
    return new Tensor(type, shape, proto.toBuilder());
  }

  TensorProto toProto() {
    TensorProto open = proto;
    checkState(open != null, "The tensor is closed");
    return open;
  }

  private static Tensor fromBytes(DataType type, Shape shape, ByteString bytes) {
    return new Tensor(type, shape, TensorProto.newBuilder().setTensorContent(bytes));
  }

  private static Tensor fromArray(NestedArray array, DataType type) {
    checkElementType(type, array.elementType());
    if (type == DataType.STRING) {
      return fromStrings(array);
    }
    Shape shape = array.shape();
    if (type.parts() > 1) {
      checkArgument(shape.numDimensions() > 0 && shape.size(-1) == type.parts(),
          "An array of complex numbers needs a last axis of 2, but its shape is %s", shape);
      shape = shape.remove(-1);
    }
    ByteBuffer bytes = Elements.allocate(type, shape);
    array.forEachRow(row -> Elements.putArray(bytes, type, row));
    return fromBytes(type, shape, UnsafeByteOperations.unsafeWrap(bytes.array()));
  }

  private static Tensor fromStrings(NestedArray array) {
    TensorProto.Builder strings = TensorProto.newBuilder();
    array.forEachRow(row -> {
      for (Object item : (Object[]) row) {
        checkArgument(item != null, "A tensor cannot hold a null string");
        strings.addStringVal(item instanceof String text ? ByteString.copyFromUtf8(text)
                                                         : ByteString.copyFrom((byte[]) item));
      }
    });
    return new Tensor(DataType.STRING, array.shape(), strings);
  }

  private <A> A copyTo(Class<A> arrayType, Shape sizes) {
    Class<?> element = arrayType;
    for (int axis = 0; element != null && axis < sizes.numDimensions(); axis++) {
      element = element.getComponentType();
    }
    checkArgument(element != null && sizes.numDimensions() > 0, "%s cannot be read as %s", this,
        arrayType.getSimpleName());
    checkElementType(dataType, element);
    int[] lengths = Arrays.stream(sizes.toArray()).mapToInt(Math::toIntExact).toArray();
    A array = arrayType.cast(Array.newInstance(element, lengths));
    new NestedArray(array, dataType == DataType.STRING).forEachRow(rowReader());
    return array;
  }

  private Consumer<Object> rowReader() {
    if (dataType != DataType.STRING) {
      ByteBuffer bytes = asByteBuffer();
      return row -> Elements.getArray(bytes, dataType, row);
    }
    Iterator<ByteString> strings = toProto().getStringValList().iterator();
    return row
        -> Arrays.setAll((Object[]) row,
            i
            -> row instanceof String[] ? strings.next().toStringUtf8()
                                       : strings.next().toByteArray());
  }

  private <A> A single(A flat) {
    checkArgument(Array.getLength(flat) == 1, "%s is not a single value", this);
    return flat;
  }

  private static void checkElementType(DataType type, Class<?> element) {
    checkArgument(type.javaType() != void.class, "Values of type %s are opaque", type);
    checkArgument(
        element == type.javaType() || (type == DataType.STRING && element == byte[].class),
        "The elements of a tensor of type %s are %s, not %s", type, type.javaType().getSimpleName(),
        element.getSimpleName());
  }

  private static void checkFixedSize(DataType type) {
    checkArgument(type.byteSize() > 0, "Elements of type %s have no fixed size", type);
  }
}
