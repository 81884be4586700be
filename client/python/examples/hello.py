import headrace as tf

x = tf.placeholder(tf.float32)
w = tf.Variable(0.0)
step = tf.train.GradientDescentOptimizer(0.1).minimize(tf.reduce_mean((w * x - 3 * x) ** 2))
with tf.Session() as session:  # Starts a private server. Or: tf.Session("grpc://HOST:PORT")
    session.run(tf.global_variables_initializer())
    for _ in range(20):
        session.run(step, {x: [1, 2, 3]})
    print(session.run(w))  # 3.0
