"""Optimizers, checkpoints and clusters."""

from headrace._train.cluster import *
from headrace._train.optimizers import *
from headrace._train.saver import *
from headrace._train.schedule import *
