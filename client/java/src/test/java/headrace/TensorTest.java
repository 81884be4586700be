package headrace;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.protobuf.TextFormat;
import headrace.pb.Tensor.TensorProto;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import org.junit.jupiter.api.Test;

class TensorTest extends GraphFixture {
  private static Tensor decode(String text) throws IOException {
    return Tensor.fromProto(TextFormat.parse(text, TensorProto.class));
  }

  @Test
  void scalarsKeepTheirValues() {
    assertEquals(1.5f, Tensor.of(1.5f).floatValue());
    assertEquals(0.1, Tensor.of(0.1).doubleValue());
    assertEquals(-7, Tensor.of(-7).intValue());
    assertEquals(Long.MIN_VALUE, Tensor.of(Long.MIN_VALUE).longValue());
    assertTrue(Tensor.of(true).booleanValue());
    assertEquals("gr\u00fc\0n", Tensor.of("gr\u00fc\0n").stringValue());
    assertArrayEquals(
        new byte[] {0, -1}, Tensor.of(new byte[] {0, -1}, DataType.STRING).bytesValue());
    assertEquals(Shape.scalar(), Tensor.of((short) 1).shape());
  }

  @Test
  void arraysAreCopiedInRowMajorOrder() {
    int[][] rows = {{1, 2, 3}, {4, 5, 6}};
    Tensor tensor = Tensor.of(rows);
    assertArrayEquals(rows, tensor.toArray(int[][].class));
    rows[0][0] = 9;
    assertEquals(Shape.make(2, 3), tensor.shape());
    assertArrayEquals(new int[] {1, 2, 3, 4, 5, 6}, tensor.toFlatArray(int[].class));
    assertNotEquals(Tensor.of(rows), tensor);
    String[][] words = {{"a"}, {""}};
    assertArrayEquals(words, Tensor.of(words).toArray(String[][].class));
    assertEquals(Shape.make(2, 0), Tensor.of(new long[2][0]).shape());
  }

  @Test
  void complexNumbersArePairs() {
    float[][] pairs = {{1, 2}, {3, 4}, {5, 6}};
    Tensor tensor = Tensor.of(pairs, DataType.COMPLEX64);
    assertEquals(Shape.make(3), tensor.shape());
    assertArrayEquals(pairs, tensor.toArray(float[][].class));
    assertIllegal("last axis of 2", () -> Tensor.of(new float[3], DataType.COMPLEX64));
  }

  @Test
  void buffersAreReadFromTheirPositionAndLeftThere() {
    FloatBuffer floats = FloatBuffer.wrap(new float[] {9, 1, 2}).position(1);
    Tensor tensor = Tensor.of(DataType.FLOAT, Shape.make(2, 1), floats);
    assertEquals(Tensor.of(new float[][] {{1}, {2}}), tensor);
    assertEquals(1, floats.position());
    assertTrue(tensor.asByteBuffer().isReadOnly());
    assertEquals(2, tensor.asByteBuffer().asFloatBuffer().get(1));
    assertEquals(258,
        Tensor.of(DataType.INT32, Shape.scalar(), ByteBuffer.wrap(new byte[] {2, 1, 0, 0}))
            .intValue());
  }

  @Test
  void shortListsRepeatTheirLastElement() throws IOException {
    String three = " tensor_shape {dim {size: 3}} ";
    assertEquals(Tensor.of(new long[] {1, -2, -2}),
        decode("dtype: DT_INT64" + three + "int64_val: [1, -2]"));
    assertEquals(Tensor.of(new double[3]), decode("dtype: DT_DOUBLE" + three));
    assertEquals(Tensor.of(new String[] {"a", "a", "a"}),
        decode("dtype: DT_STRING" + three + "string_val: 'a'"));
    assertEquals(Tensor.of(new String[] {"a", "", "bc"}),
        decode("dtype: DT_STRING" + three + "tensor_content: '\\1\\0\\2abc'"));
    assertEquals(Tensor.of(new float[][] {{1, 2}, {1, 2}, {1, 2}}, DataType.COMPLEX64),
        decode("dtype: DT_COMPLEX64" + three + "scomplex_val: [1, 2]"));
    assertIllegal("2 bytes", () -> decode("dtype: DT_FLOAT" + three + "tensor_content: 'ab'"));
    assertIllegal(
        "not 3 strings", () -> decode("dtype: DT_STRING" + three + "tensor_content: '\\1\\1\\7a'"));
  }

  @Test
  void mistakesAreNamed() {
    Tensor pair = Tensor.of(new int[] {1, 2});
    assertIllegal("not rectangular", () -> Tensor.of(new int[][] {{1}, {2, 3}}));
    assertIllegal("not java.lang.Object", () -> Tensor.of(new Object[] {1}));
    assertIllegal("null string", () -> Tensor.of(new String[1]));
    assertIllegal("are float, not int", () -> Tensor.of(1, DataType.FLOAT));
    assertIllegal("are int, not float", pair::floatValue);
    assertIllegal("not a single value", pair::intValue);
    assertIllegal("are int, not int[]", () -> pair.toArray(int[][].class));
    assertIllegal(
        "needs 3 values", () -> Tensor.of(DataType.INT32, Shape.make(3), IntBuffer.allocate(2)));
    assertIllegal(
        "buffer of float", () -> Tensor.of(DataType.FLOAT, Shape.make(2), IntBuffer.allocate(2)));
    assertIllegal(
        "must be known", () -> Tensor.of(DataType.INT32, Shape.make(-1), IntBuffer.allocate(2)));
    assertIllegal(
        "2 GiB", () -> Tensor.of(DataType.INT32, Shape.make(1 << 30), IntBuffer.allocate(2)));
    pair.close();
    assertFails(IllegalStateException.class, "closed", () -> pair.toFlatArray(int[].class));
  }
}
