"""Earning levels, and spending them at the enchanting table and the anvil."""
