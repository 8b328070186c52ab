"""A run's settings, and reading them from TOML."""

from minebrain.config.loading import load_config, overridden, read_have
from minebrain.config.settings import Config, GoalSettings, ModelSettings

__all__ = ["Config", "GoalSettings", "ModelSettings", "load_config", "overridden", "read_have"]
