"""Everything that happens in a run, as appended events: their file, and the one fold from events to a view."""

from minebrain.journal.reader import FILE_NAME, FORMAT, Event, read_events
from minebrain.journal.view import View
from minebrain.journal.writer import Journal

__all__ = ["FILE_NAME", "FORMAT", "Event", "Journal", "View", "read_events"]
