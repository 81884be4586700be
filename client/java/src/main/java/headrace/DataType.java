package headrace;

import static com.google.common.base.Preconditions.checkArgument;

/**
 * The type of a tensor's elements. Unsigned and 8-bit float values travel as the bits of Java's
 * integer of their size, 16-bit floats as {@code float}, and complex numbers as pairs.
 */
public enum DataType {
  FLOAT(1, 4, float.class),
  DOUBLE(2, 8, double.class),
  INT32(3, 4, int.class),
  UINT8(4, 1, byte.class),
  INT16(5, 2, short.class),
  INT8(6, 1, byte.class),
  STRING(7, 0, String.class),
  COMPLEX64(8, 8, float.class),
  INT64(9, 8, long.class),
  BOOL(10, 1, boolean.class),
  QINT8(11, 1, byte.class),
  QUINT8(12, 1, byte.class),
  QINT32(13, 4, int.class),
  BFLOAT16(14, 2, float.class),
  QINT16(15, 2, short.class),
  QUINT16(16, 2, short.class),
  UINT16(17, 2, short.class),
  COMPLEX128(18, 16, double.class),
  HALF(19, 2, float.class),
  RESOURCE(20, 0, void.class),
  VARIANT(21, 0, void.class),
  UINT32(22, 4, int.class),
  UINT64(23, 8, long.class),
  FLOAT8_E5M2(24, 1, byte.class),
  FLOAT8_E4M3FN(25, 1, byte.class),
  FLOAT8_E4M3FNUZ(26, 1, byte.class),
  FLOAT8_E4M3B11FNUZ(27, 1, byte.class),
  FLOAT8_E5M2FNUZ(28, 1, byte.class),
  INT4(29, 1, byte.class),
  UINT4(30, 1, byte.class);

  private static final int REF_OFFSET = 100;
  private static final DataType[] IN_WIRE_ORDER = values();

  private final int number;
  private final int byteSize;
  private final Class<?> javaType;

  DataType(int number, int byteSize, Class<?> javaType) {
    this.number = number;
    this.byteSize = byteSize;
    this.javaType = javaType;
  }

  /** The bytes that one element takes, or 0 if that varies. */
  public int byteSize() {
    return byteSize;
  }

  int number() {
    return number;
  }

  Class<?> javaType() {
    return javaType;
  }

  /** How many Java values make one element. */
  int parts() {
    return this == COMPLEX64 || this == COMPLEX128 ? 2 : 1;
  }

  /** A ref type gives its base type. */
  static DataType fromNumber(int number) {
    int base = number > REF_OFFSET ? number - REF_OFFSET : number;
    checkArgument(base >= 1 && base <= IN_WIRE_ORDER.length, "%s is not a data type", number);
    return IN_WIRE_ORDER[base - 1];
  }
}
