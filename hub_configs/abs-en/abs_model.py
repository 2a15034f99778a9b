"""The code is in the modeling-mts package, which must be installed."""

from modeling_mts import ABSConfig
from modeling_mts import ABSForConditionalGeneration
