/**
 * A client for Headrace, and for any other server of TensorFlow graphs.
 *
 * <p>Build a {@link headrace.Graph} through {@link headrace.Ops} or import one, and run it in a
 * {@link headrace.Session}.
 */
package headrace;
