"""The code is in the modeling-mts package, which must be installed."""

from modeling_mts import MTSBaseConfig
from modeling_mts import MTSBaseForConditionalGeneration
