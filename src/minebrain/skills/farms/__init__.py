"""Fields and livestock."""
