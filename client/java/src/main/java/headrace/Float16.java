package headrace;

/** Conversions between float and the two 16-bit floats, rounding to the nearest even. */
final class Float16 {
  private static final int SIGN = 0x8000;
  private static final int HALF_INFINITY = 0x7c00;
  private static final int HALF_NAN = 0x7e00;
  private static final int BFLOAT16_NAN = 0x7fc0;
  private static final float LEAST_HALF_OVERFLOW = 65520;

  private Float16() {}

  static short encode(DataType type, float value) {
    int bits = Float.floatToRawIntBits(value);
    if (Float.isNaN(value)) {
      return (short) (type == DataType.HALF ? HALF_NAN : BFLOAT16_NAN);
    }
    if (type == DataType.BFLOAT16) {
      return (short) ((bits + 0x7fff + (bits >>> 16 & 1)) >>> 16);
    }
    int sign = bits >>> 16 & SIGN;
    float magnitude = Math.abs(value);
    if (magnitude >= LEAST_HALF_OVERFLOW) {
      return (short) (sign | HALF_INFINITY);
    }
    // The leading 1 of a normal number, and any carry from rounding, add to the exponent's field.
    int exponent = Math.max(Math.getExponent(magnitude), -14);
    int significand = (int) Math.rint(Math.scalb(magnitude, 10 - exponent));
    return (short) (sign | ((exponent + 14 << 10) + significand));
  }

  static float decode(DataType type, short bits) {
    if (type == DataType.BFLOAT16) {
      return Float.intBitsToFloat(bits << 16);
    }
    int field = bits >> 10 & 0x1f;
    int fraction = bits & 0x3ff;
    float magnitude;
    if (field == 0x1f) {
      magnitude = fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN;
    } else {
      magnitude =
          Math.scalb((float) (field == 0 ? fraction : fraction + 0x400), Math.max(field, 1) - 25);
    }
    return bits < 0 ? -magnitude : magnitude;
  }
}
