"""Terminal text and HTML, from events and results alone."""
