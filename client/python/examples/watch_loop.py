"""Prints the values inside a loop, as one step computed them."""

import headrace as tf


def collatz(n: tf.Tensor) -> tf.Tensor:
    return tf.where(tf.equal(n % 2, 0), n // 2, 3 * n + 1, name="next")


end = tf.while_loop(lambda n: n > 1, collatz, [6], name="collatz")
with tf.Session() as session:
    _, watched = session.watch(end, nodes=["collatz/next"])
print(*watched.history("collatz/next"))
