"""The element-wise functions and the reductions, under their longer names."""

from headrace._ops.elementwise import *
from headrace._ops.reductions import *
