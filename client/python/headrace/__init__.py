"""Builds TensorFlow graphs and runs them on a Headrace server, with the names of tf.compat.v1.

The public API is what this module and its submodules without a leading underscore export.
"""

from headrace import data as data
from headrace import errors as errors
from headrace import initializers as initializers
from headrace import losses as losses
from headrace import math as math
from headrace import nn as nn
from headrace import op_selector as op_selector
from headrace import random as random
from headrace import raw_ops as raw_ops
from headrace import train as train
from headrace._core.arrays import *
from headrace._core.build import *
from headrace._core.defaults import *
from headrace._core.devices import *
from headrace._core.dtypes import *
from headrace._core.graph import *
from headrace._core.importer import *
from headrace._core.nodes import *
from headrace._core.protos import *
from headrace._core.scopes import *
from headrace._core.sparse import *
from headrace._core.tensor_shape import *
from headrace._gradients.backprop import *
from headrace._ops.array import *
from headrace._ops.control import *
from headrace._ops.elementwise import *
from headrace._ops.indexing import *
from headrace._ops.products import *
from headrace._ops.reductions import *
from headrace._ops.variable_scope import *
from headrace._ops.variables import *
from headrace._session.credentials import *
from headrace._session.session import *
from headrace._session.watch import *

newaxis = None
OpError = errors.OpError

constant_initializer = initializers.constant
glorot_normal_initializer = initializers.glorot_normal
glorot_uniform_initializer = initializers.glorot_uniform
ones_initializer = initializers.ones
random_normal_initializer = initializers.random_normal
random_uniform_initializer = initializers.random_uniform
truncated_normal_initializer = initializers.truncated_normal
variance_scaling_initializer = initializers.variance_scaling
zeros_initializer = initializers.zeros

random_normal = random.normal
random_shuffle = random.shuffle
random_uniform = random.uniform
set_random_seed = random.set_random_seed
truncated_normal = random.truncated_normal
