"""Shipped checkpoints and weightless presets, one folder each; installed as `mts_hub_configs`."""
