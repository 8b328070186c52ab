"""The ways to watch and steer a bot."""
