"""Moving earth: each kind of work is laid out as a `Worksite`, and `working.py` carries any of them out."""
